why: nginx is asked to test a part of its configuration as if it were the whole.
fails: [4]
mentions: [it is only a part]
edit:
  - { path: port.yml, replace: 'mode: "0644"', with: "validate: nginx -t -c %s" }
