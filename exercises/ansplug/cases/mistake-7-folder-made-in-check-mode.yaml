why: The module makes the parent folder before it looks at check mode.
fails: [7]
mentions: ["check mode"]
edit:
  - path: library/lab_marker.py
    replace: "    current: bytes"
    with: "    os.makedirs(os.path.dirname(path), exist_ok=True)\n    current: bytes"
