why: A new page belongs to root anyway, and one that exists keeps its owner.
fails: [3]
mentions: [has the wrong owner, unless the task names them]
edit:
  - { path: page.yml, replace: "        owner: root\n", with: "" }
