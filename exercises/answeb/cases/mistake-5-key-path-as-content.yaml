why: The key's path is written where its text belongs.
fails: [5]
mentions: [holds the name keys/]
edit:
  - { path: users.yml, replace: "src: keys/", with: "content: keys/" }
