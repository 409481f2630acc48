why: A second stdout callback is never loaded.
fails: [6]
mentions: ["must be \"aggregate\""]
edit:
  - path: callback_plugins/tracer.py
    replace: "\"aggregate\""
    with: "\"stdout\""
