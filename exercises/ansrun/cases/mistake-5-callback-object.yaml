why: A callback object is passed, as old tutorials do.
fails: [5, 8]
blocked: [8]
mentions: ["Name the plugin"]
edit:
  - path: run_play.py
    replace: "stdout_callback_name=\"jsonl\""
    with: "stdout_callback=callback_loader.get(\"jsonl\")"
  - path: run_play.py
    replace: "import init_plugin_loader"
    with: "import callback_loader, init_plugin_loader"
