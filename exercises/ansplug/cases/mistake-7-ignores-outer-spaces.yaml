why: The module strips both sides, so content that differs in its indentation is never written.
fails: [7]
mentions: ["lab_marker", "changed"]
edit:
  - path: library/lab_marker.py
    replace: "current != wanted"
    with: "current is None or current.strip() != wanted.strip()"
