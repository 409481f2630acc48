why: nginx can read the release, and other users cannot.
fails: [8]
mentions: [readable by all]
edit:
  - { path: update.yml, replace: "            mode: \"0644\"", with: "            mode: \"0640\"\n            group: www-data" }
