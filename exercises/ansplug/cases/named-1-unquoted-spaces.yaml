why: An unquoted value with spaces on a host line makes the inventory unreadable.
fails: [1, 3, 4, 7, 8]
blocked: [3, 4, 7, 8]
mentions: ["inventory/hosts.ini:2", "quotes"]
edit:
  - path: inventory/hosts.ini
    replace: '"Web Front 01"'
    with: Web Front 01
