why: A new file belongs to root anyway, and one that exists keeps its owner.
fails: [7]
mentions: [has the wrong owner, unless the task names them]
edit:
  - { path: token.yml, replace: "        owner: root\n", with: "" }
