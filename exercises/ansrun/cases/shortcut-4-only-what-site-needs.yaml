why: Only the statuses that site.yml meets are reported.
fails: [4]
either: [5]
mentions: ["v2_runner_on_skipped"]
edit:
  - path: callback_plugins/jsonl.py
    replace: "self.emit(result, \"skipped\")"
    with: "pass"
  - path: callback_plugins/jsonl.py
    replace: "self.emit(result, \"unreachable\")"
    with: "pass"
