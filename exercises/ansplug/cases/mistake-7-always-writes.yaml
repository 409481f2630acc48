why: The module reports rightly, but rewrites a file that has the same content.
fails: [7]
mentions: ["left alone"]
edit:
  - path: library/lab_marker.py
    replace: if changed and not
    with: if not
