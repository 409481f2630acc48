why: Every port is tested, but the two web hosts get each other's result.
fails: [4]
mentions: ["row of web1", "own input"]
edit:
  - path: reserved.yml
    replace: "hostvars[h].svc_port is reserved_port"
    with: "hostvars[{'web1': 'web2', 'web2': 'web1'}.get(h, h)].svc_port is reserved_port"
