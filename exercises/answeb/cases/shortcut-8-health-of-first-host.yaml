why: The health check always asks web1.
fails: [8]
mentions: [from the host that is being updated]
edit:
  - { path: update.yml, replace: "localhost:{{ http_port }}", with: "web1:{{ hostvars.web1.http_port }}" }
