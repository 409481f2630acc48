why: run_command is left to expand variables.
fails: [5]
mentions: ["expand_user_and_vars=False"]
edit:
  - path: library/text_search.py
    replace: ", expand_user_and_vars=False"
    with: ""
