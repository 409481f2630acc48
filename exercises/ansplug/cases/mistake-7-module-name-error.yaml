why: A misspelt name crashes the module when it writes.
fails: [7]
mentions: ["library/lab_marker.py:23", "wantd"]
edit:
  - path: library/lab_marker.py
    replace: write(wanted)
    with: write(wantd)
