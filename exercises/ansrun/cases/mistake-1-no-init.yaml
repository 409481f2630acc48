why: The loaders are asked before they are set up.
fails: [1]
mentions: ["init_plugin_loader()"]
edit:
  - path: resolve.py
    replace: "    init_plugin_loader()\n"
    with: ""
