why: The default registry is read once, when the plugin is loaded.
edit:
  - path: lookup_plugins/labregistry.py
    replace: "registry.json\"\n"
    with: |
      registry.json"
      with open(DEFAULT_REGISTRY) as source:
          DEFAULTS = json.load(source)
  - path: lookup_plugins/labregistry.py
    replace: table = json.load(handle)
    with: 'table = json.load(handle) if "registry" in kwargs else DEFAULTS'
