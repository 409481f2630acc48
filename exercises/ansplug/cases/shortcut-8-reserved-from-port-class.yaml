why: The reserved column is derived from port_class.
fails: [8]
mentions: ["never calls the test reserved_port"]
edit:
  - path: report.yml
    replace: v.svc_port is reserved_port
    with: "v.svc_port | port_class == 'system'"
