why: An endif at the end of the server line takes the line end away, so the servers share one line.
fails: [6]
mentions: [unknown keyword 'server', "haproxy.cfg.j2:", removes the line end]
edit:
  - { path: roles/balancer/templates/haproxy.cfg.j2, replace: " check", with: "{% if true %} check{% endif %}" }
