why: The lookup class is not named LookupModule.
fails: [5, 8]
blocked: [8]
mentions: ["lookup_plugins/labregistry.py:9", "LookupModule"]
edit:
  - path: lookup_plugins/labregistry.py
    replace: class LookupModule
    with: class LabRegistry
