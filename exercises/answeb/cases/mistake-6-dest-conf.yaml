why: The configuration goes to a file that HAProxy does not read.
fails: [6]
mentions: [left /etc/haproxy/haproxy.cfg as it was]
edit:
  - { path: roles/balancer/tasks/main.yml, replace: /etc/haproxy/haproxy.cfg, with: /etc/haproxy/haproxy.conf }
