why: Every port is tested, but all free rows show the result for db1.
fails: [8]
mentions: ["reserved|free column", "own input"]
edit:
  - path: report.yml
    replace: "v.svc_port is reserved_port"
    with: "(v.svc_port is reserved_port) is boolean and (443 if h == 'cache1' else 5432) is reserved_port"
