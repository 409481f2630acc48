why: The reason is typed in.
fails: [6]
mentions: ["does not come from json_merge"]
edit:
  - path: merge.yml
    replace: "\"{{ refused.reason }}\""
    with: "rejected"
