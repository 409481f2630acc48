why: The playbook is right, but ports.txt is from an earlier, unsorted version.
fails: [3]
mentions: ["out/ports.txt", "stale"]
given:
  out/ports.txt: |
    web1 8080 user
    web2 9090 user
    db1 5432 user
    cache1 443 system
