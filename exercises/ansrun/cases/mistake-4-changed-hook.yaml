why: Changes are awaited in a hook that does not exist.
fails: [4]
mentions: ["There is no hook for a change"]
edit:
  - path: callback_plugins/jsonl.py
    replace: "self.emit(result, \"changed\" if result.is_changed() else \"ok\")"
    with: "self.emit(result, \"ok\")\n\n    def v2_runner_on_changed(self, result):\n        self.emit(result, \"changed\")"
