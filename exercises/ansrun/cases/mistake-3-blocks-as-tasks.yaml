why: Nested blocks are treated as tasks.
fails: [3]
mentions: ["A Block is not a task"]
edit:
  - path: plan.py
    replace: "yield from flatten(item.block + item.rescue + item.always)"
    with: "yield from item.block + item.rescue + item.always"
