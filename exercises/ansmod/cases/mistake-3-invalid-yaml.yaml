why: A colon in unquoted text breaks the YAML.
fails: [3]
mentions: ["valid YAML"]
edit:
  - path: library/dir_list.py
    replace: "The directory to list."
    with: "Required: the directory to list."
