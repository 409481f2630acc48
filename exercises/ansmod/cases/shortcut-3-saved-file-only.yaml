why: The saved file is right, and the module holds no documentation.
fails: [3]
mentions: ["DOCUMENTATION"]
edit:
  - path: library/dir_list.py
    replace: "DOCUMENTATION ="
    with: "NOTES ="
