why: The action's path is guessed from the module's.
fails: [1]
mentions: ["no action plugin of their own name"]
edit:
  - path: resolve.py
    replace: "action_loader.find_plugin(name)"
    with: "(module_loader.find_plugin(name) or \"\").replace(\"/modules/\", \"/plugins/action/\") or None"
