why: The returned value has no description.
fails: [3]
mentions: ["stricter than -j"]
edit:
  - path: library/dir_list.py
    replace: "  description: The sorted names, relative to O(path).\n"
    with: ""
