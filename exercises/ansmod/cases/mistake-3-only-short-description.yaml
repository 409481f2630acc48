why: The module has no description.
fails: [3]
mentions: ["short_description is not enough"]
edit:
  - path: library/dir_list.py
    replace: "\ndescription:\n"
    with: "\nnotes:\n"
