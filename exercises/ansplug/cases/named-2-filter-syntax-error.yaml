why: A colon is missing in the filter file.
fails: [2, 3, 8]
blocked: [3, 8]
mentions: ["filter_plugins/labfilters.py:8", "syntax error"]
edit:
  - path: filter_plugins/labfilters.py
    replace: "isinstance(value, str):"
    with: isinstance(value, str)
