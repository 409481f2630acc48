why: nginx refuses the configuration.
fails: [4]
mentions: ["shop.conf.j2:", does not end in a semicolon]
edit:
  - { path: templates/shop.conf.j2, replace: "}};", with: "}}" }
