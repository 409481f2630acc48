why: Every host that is no balancer is taken for a web server.
fails: [6]
mentions: [took web1 out of the group]
edit:
  - { path: roles/balancer/templates/haproxy.cfg.j2, replace: "groups['web']", with: "groups['all'] if host not in groups['lb']" }
