why: The saved file is right, and the arguments select another folder.
fails: [4]
mentions: ["must select"]
edit:
  - path: args/dir_list.json
    replace: "ansmod/inventory"
    with: "ansmod/args"
