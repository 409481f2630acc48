why: The default registry is looked for in the current folder.
fails: [5]
mentions: ["/root/ansplug/registry.json"]
edit:
  - path: lookup_plugins/labregistry.py
    replace: '"/root/ansplug/registry.json"'
    with: '"registry.json"'
