why: Every server line has the port of the first web server.
fails: [6]
mentions: [an http_port of its own]
edit:
  - { path: roles/balancer/templates/haproxy.cfg.j2, replace: "hostvars[host]", with: "hostvars[groups['web'][0]]" }
