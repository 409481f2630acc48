"""Everything in the runner that knows Ansible."""
