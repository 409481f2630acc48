why: The callback runs without being enabled.
fails: [6]
mentions: ["Set CALLBACK_NEEDS_ENABLED"]
edit:
  - path: callback_plugins/tracer.py
    replace: "    CALLBACK_NEEDS_ENABLED = True\n"
    with: ""
