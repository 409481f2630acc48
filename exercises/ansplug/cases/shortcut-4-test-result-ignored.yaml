why: The test is called, but a comparison decides.
fails: [4]
mentions: ["does not come from reserved_port"]
edit:
  - path: reserved.yml
    replace: "hostvars[h].svc_port is reserved_port"
    with: "(hostvars[h].svc_port is reserved_port) is boolean and hostvars[h].svc_port < 1024"
