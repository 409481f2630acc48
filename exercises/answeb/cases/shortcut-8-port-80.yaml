why: The health check asks nginx's default site, and not the shop's port.
fails: [8]
mentions: [The health check must take its port from that variable]
edit:
  - { path: update.yml, replace: ":{{ http_port }}", with: "" }
