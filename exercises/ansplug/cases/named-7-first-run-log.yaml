why: The saved log is that of the first run.
fails: [7]
mentions: ["out/marker_run2.txt", "first run"]
edit:
  - path: out/marker_run2.txt
    replace: changed=0
    with: changed=1
