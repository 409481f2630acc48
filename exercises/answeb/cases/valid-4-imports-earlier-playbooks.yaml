why: port.yml first imports the playbooks of steps 2 and 3, and so writes its own page.
edit:
  - path: port.yml
    replace: "- name: Serve the shop on its own port"
    with: "- import_playbook: nginx.yml\n- import_playbook: page.yml\n- name: Serve the shop on its own port"
