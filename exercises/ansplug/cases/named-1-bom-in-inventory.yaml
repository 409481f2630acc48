why: A byte-order mark in hosts.ini leaves Ansible without hosts.
fails: [1, 3, 4, 7, 8]
blocked: [3, 4, 7, 8]
mentions: ["inventory/hosts.ini", "byte-order mark"]
edit:
  - path: inventory/hosts.ini
    replace: "[web]"
    with: "\ufeff[web]"
