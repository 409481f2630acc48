why: The copy of the previous release is made only once, so an older one comes back.
fails: [8]
mentions: [the file that the server had before]
edit:
  - { path: update.yml, replace: "dest: /var/backups/shop.txt", with: "dest: /var/backups/shop.txt\n        force: false" }
