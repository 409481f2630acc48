why: The second answer is typed in.
fails: [1]
mentions: ["does not come from sh_flag"]
edit:
  - path: raw.yml
    replace: "\"{{ second.changed }}\""
    with: "false"
