why: The deprecated hook for every event is used.
fails: [6]
mentions: ["v2_on_any is deprecated"]
edit:
  - path: callback_plugins/tracer.py
    replace: "def v2_playbook_on_stats(self, stats: object)"
    with: "def v2_on_any(self, *args, **kwargs)"
