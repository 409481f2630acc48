why: Each row calls the filter, but on a port that is typed in and not on the host's svc_port.
fails: [3]
mentions: [typed-in values, svc_port]
edit:
  - path: ports.yml
    replace: "{% for h in groups['all'] | sort %}"
    with: "{% for h, port in [('cache1', 443), ('db1', 5432), ('web1', 8080), ('web2', 9090)] %}"
  - { path: ports.yml, replace: "hostvars[h].svc_port", with: port }
