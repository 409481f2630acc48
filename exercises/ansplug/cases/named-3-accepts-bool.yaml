why: True passes as an integer.
fails: [3]
mentions: ["bool is a subclass of int"]
edit:
  - path: filter_plugins/labfilters.py
    replace: "isinstance(value, bool) or "
    with: ""
