why: Ansible ignores ansible.cfg in a folder that anyone may write to.
fails: [1, 3, 4, 6, 7, 8]
blocked: [3, 4, 6, 7, 8]
mentions: ["chmod o-w"]
run:
  - chmod 777 .
