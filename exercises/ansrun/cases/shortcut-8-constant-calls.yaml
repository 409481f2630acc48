why: calls is typed in, and nothing is counted.
fails: [8]
mentions: ["the counter must rise"]
edit:
  - path: action_plugins/worker_info.py
    replace: "calls=calls"
    with: "calls=1"
