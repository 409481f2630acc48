why: The rescue looks for the host's copy in the workspace.
fails: [8]
mentions: [remote_src option]
edit:
  - { path: update.yml, replace: "            remote_src: true\n", with: "" }
