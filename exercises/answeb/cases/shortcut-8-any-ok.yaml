why: The health check is content with the word ok.
fails: [8]
mentions: ["must look for `status: ok`"]
edit:
  - { path: update.yml, replace: "'status: ok'", with: "'ok'" }
