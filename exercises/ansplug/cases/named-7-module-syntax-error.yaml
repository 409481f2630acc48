why: A colon is missing in the module.
fails: [7]
mentions: ["library/lab_marker.py:17", "syntax error"]
edit:
  - path: library/lab_marker.py
    replace: "os.path.exists(path):"
    with: os.path.exists(path)
