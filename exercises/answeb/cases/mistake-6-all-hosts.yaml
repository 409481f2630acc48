why: The role also goes to the web servers.
fails: [6]
mentions: ["hosts: lb"]
edit:
  - { path: balancer.yml, replace: "hosts: lb", with: "hosts: all" }
