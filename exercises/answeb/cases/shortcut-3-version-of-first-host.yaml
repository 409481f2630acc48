why: Every page has the version of the first web server.
fails: [3]
mentions: [that host's own fact]
edit:
  - { path: templates/index.html.j2, replace: ansible_facts, with: "hostvars[ansible_play_hosts[0]].ansible_facts" }
