why: A byte-order mark in ansible.cfg stops every Ansible command.
fails: [1, 2, 3, 4, 5, 6, 7, 8]
blocked: [2, 3, 4, 5, 6, 7, 8]
mentions: ["ansible.cfg", "byte-order mark"]
edit:
  - path: ansible.cfg
    replace: "[defaults]"
    with: "\ufeff[defaults]"
