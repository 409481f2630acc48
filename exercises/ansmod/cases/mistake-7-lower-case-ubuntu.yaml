why: A distribution is spelt without its capital.
fails: [7, 8]
blocked: [8]
mentions: ["with a capital"]
edit:
  - path: library/os_profile.py
    replace: "\"Ubuntu\""
    with: "\"ubuntu\""
