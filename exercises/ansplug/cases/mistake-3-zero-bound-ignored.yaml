why: A bound of 0 is taken for a missing argument.
fails: [3]
mentions: ["port_class", "privileged_below"]
edit:
  - path: filter_plugins/labfilters.py
    replace: "value < privileged_below"
    with: "value < (privileged_below or 1024)"
