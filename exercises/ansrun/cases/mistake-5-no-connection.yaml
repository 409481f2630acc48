why: context.CLIARGS names no connection.
fails: [5, 8]
blocked: [8]
mentions: ["with connection=\"ssh\""]
edit:
  - path: run_play.py
    replace: "connection=\"ssh\", "
    with: ""
