why: The range A-z also keeps brackets and underscores.
fails: [2]
mentions: ["underscore"]
edit:
  - path: filter_plugins/labfilters.py
    replace: "[^a-z0-9]"
    with: "[^A-z0-9]"
