why: The rescue stops the update, and leaves the broken release in place.
fails: [8]
mentions: [must bring back the file]
edit:
  - { path: update.yml, replace: "          when: previous.stat.exists", with: "          when: false" }
