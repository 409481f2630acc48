why: The walk goes into symbolic links.
fails: [4]
mentions: ["never go into it"]
edit:
  - path: library/dir_list.py
    replace: "os.walk(top)"
    with: "os.walk(top, followlinks=True)"
