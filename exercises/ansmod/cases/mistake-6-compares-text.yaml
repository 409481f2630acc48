why: The module compares the file's text with what it would write.
fails: [6]
mentions: ["Compare data, not text"]
edit:
  - path: library/json_merge.py
    replace: "merged != current"
    with: "current is None or open(path).read() != json.dumps(merged, indent=2) + \"\\n\""
