why: A type() check refuses inventory numbers, which are a subclass of int.
fails: [3, 8]
blocked: [8]
mentions: ["isinstance()"]
edit:
  - path: filter_plugins/labfilters.py
    replace: isinstance(value, bool) or not isinstance(value, int)
    with: type(value) is not int
