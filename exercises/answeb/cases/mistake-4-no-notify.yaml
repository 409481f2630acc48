why: Nothing notifies the handler.
fails: [4]
mentions: [no handler ran]
edit:
  - { path: port.yml, replace: "      notify: Reload nginx\n", with: "" }
