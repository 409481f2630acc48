why: A member who has a key already never gets the new one.
fails: [5]
mentions: [This member has a new key]
edit:
  - { path: users.yml, replace: 'mode: "0600"', with: "mode: \"0600\"\n        force: false" }
