why: The test is applied through select(), and the rows look their port up in the result.
edit:
  - path: reserved.yml
    replace: "hostvars[h].svc_port is reserved_port"
    with: "hostvars[h].svc_port in low"
  - path: reserved.yml
    replace: "  tasks:"
    with: "  vars:\n    low: \"{{ groups.all | map('extract', hostvars, 'svc_port') | select('reserved_port') }}\"\n  tasks:"
