why: The default registry is read when the plugin is loaded, so without it the lookup never loads to raise AnsibleError.
fails: [5]
mentions: ["lookup_plugins/labregistry.py:7", "grader removed registry.json"]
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
