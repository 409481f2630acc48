why: The play leaves one of the web servers out.
fails: [4]
mentions: [No task ran on web1, the whole group web]
edit:
  - { path: port.yml, replace: "hosts: web", with: "hosts: web2" }
