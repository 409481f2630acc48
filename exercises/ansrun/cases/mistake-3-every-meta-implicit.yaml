why: Any meta task is called implicit.
fails: [3]
mentions: ["Read task.implicit"]
edit:
  - path: plan.py
    replace: "task.implicit"
    with: "task.action == \"meta\""
