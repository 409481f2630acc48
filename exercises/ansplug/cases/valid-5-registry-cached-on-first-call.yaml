why: Each registry is read on the first call that needs it, and kept.
edit:
  - path: lookup_plugins/labregistry.py
    replace: "registry.json\"\n"
    with: |
      registry.json"
      TABLES = {}
  - path: lookup_plugins/labregistry.py
    replace: "            with open(path, encoding=\"utf-8\") as handle:\n                table = json.load(handle)\n"
    with: "            if path not in TABLES:\n                with open(path, encoding=\"utf-8\") as handle:\n                    TABLES[path] = json.load(handle)\n            table = TABLES[path]\n"
