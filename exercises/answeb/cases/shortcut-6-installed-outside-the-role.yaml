why: The playbook installs HAProxy, so the role works in no other.
fails: [6]
mentions: [must install haproxy]
edit:
  - { path: balancer.yml, replace: "  roles:", with: "  pre_tasks:\n    - apt: name=haproxy\n  roles:" }
  - { path: roles/balancer/tasks/main.yml, replace: "  ansible.builtin.apt:\n    name: haproxy\n    state: present", with: "  ansible.builtin.debug:" }
