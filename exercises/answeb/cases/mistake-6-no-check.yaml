why: HAProxy goes on sending visitors to a server that is down.
fails: [6]
mentions: [End each server line with]
edit:
  - { path: roles/balancer/templates/haproxy.cfg.j2, replace: " check\n", with: "\n" }
