why: The test is given each port as text, and a first task checks it on a constant.
edit:
  - path: reserved.yml
    replace: "svc_port is reserved_port"
    with: "svc_port | string is reserved_port"
  - path: reserved.yml
    replace: "  tasks:"
    with: "  tasks:\n    - assert: { that: 22 is reserved_port }"
