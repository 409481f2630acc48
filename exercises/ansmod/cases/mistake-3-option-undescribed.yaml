why: An option has no description, which only the page for people notices.
fails: [3]
mentions: ["stricter than -j"]
edit:
  - path: library/dir_list.py
    replace: "    description: The directory to list.\n"
    with: ""
