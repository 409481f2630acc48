why: The command is joined into one string.
fails: [5]
mentions: ["Give run_command() a list"]
edit:
  - path: library/text_search.py
    replace: "run_command(command,"
    with: "run_command(\" \".join(command),"
