why: The play has http_port, and the later steps cannot see it.
fails: [4]
either: [6]
mentions: [Set http_port in group_vars/web.yml]
edit:
  - { path: group_vars/web.yml, replace: "http_port: 8080\n", with: "" }
  - { path: port.yml, replace: "  tasks:", with: "  vars: { http_port: 8080 }\n  tasks:" }
