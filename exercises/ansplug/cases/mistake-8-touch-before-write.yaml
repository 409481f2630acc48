why: A touch task reports a change on every run.
fails: [8]
mentions: ["still reports changes", "Touch"]
edit:
  - path: report.yml
    replace: "  tasks:"
    with: "  tasks:\n    - name: Touch\n      file: { path: out/report.txt, state: touch }"
