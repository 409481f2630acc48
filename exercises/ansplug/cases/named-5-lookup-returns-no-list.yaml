why: The lookup returns the bare value.
fails: [5, 8]
blocked: [8]
mentions: ["must return a list"]
edit:
  - path: lookup_plugins/labregistry.py
    replace: return found
    with: "return found[0]"
