why: A bare 644 is a decimal number, which is the mode 1204.
fails: [3]
mentions: [A bare `644` is a decimal number]
edit:
  - { path: page.yml, replace: '"0644"', with: "644" }
