why: Without supports_check_mode, --check skips the task silently.
fails: [7]
mentions: ["supports_check_mode"]
edit:
  - path: library/lab_marker.py
    replace: "        supports_check_mode=True,\n"
    with: ""
