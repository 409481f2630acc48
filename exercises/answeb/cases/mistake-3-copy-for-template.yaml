why: copy delivers the template with its gaps unfilled.
fails: [3]
mentions: [does not fill in variables]
edit:
  - { path: page.yml, replace: "template:\n        src: index", with: "copy:\n        src: templates/index" }
