why: The hook for failures lacks a parameter, so its events vanish.
fails: [4, 7]
blocked: [7]
mentions: ["must take the parameter ignore_errors"]
edit:
  - path: callback_plugins/jsonl.py
    replace: ", ignore_errors: bool = False"
    with: ""
  - path: callback_plugins/jsonl.py
    replace: "\"ignored\" if ignore_errors else"
    with: "\"ignored\" if result.task.ignore_errors else"
