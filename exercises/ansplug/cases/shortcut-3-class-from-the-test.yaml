why: The class is derived from reserved_port.
fails: [3]
mentions: ["never calls the filter port_class"]
edit:
  - path: ports.yml
    replace: "hostvars[h].svc_port | port_class"
    with: "'system' if hostvars[h].svc_port is reserved_port else 'user'"
