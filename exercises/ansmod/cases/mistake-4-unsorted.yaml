why: The names come in the order of the walk.
fails: [4]
mentions: ["not sorted"]
edit:
  - path: library/dir_list.py
    replace: "sorted(names)"
    with: "names"
