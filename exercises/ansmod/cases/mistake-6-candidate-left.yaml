why: A rejected candidate stays in the directory.
fails: [6]
mentions: ["No candidate may be left behind"]
edit:
  - path: library/json_merge.py
    replace: "    module.add_cleanup_file(candidate)\n"
    with: ""
