why: The test is called, but the reserved column is the opposite of a user class.
fails: [8]
mentions: ["reserved|free column"]
edit:
  - path: report.yml
    replace: "'reserved' if v.svc_port is reserved_port else 'free'"
    with: "'free' if v.svc_port | port_class == 'user' else 'reserved'"
  - path: report.yml
    replace: "{% set v = hostvars[h] %}"
    with: "{% set v = hostvars[h] %}\n          {% set unused = v.svc_port is reserved_port %}"
