why: A float with no fraction passes as an integer.
fails: [3]
mentions: ["port_class", "refuse"]
edit:
  - path: filter_plugins/labfilters.py
    replace: "    # bool is"
    with: "    if isinstance(value, float) and value.is_integer():\n        value = int(value)\n    # bool is"
