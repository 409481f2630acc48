why: The port has no type, so it is text when the range is tested.
fails: [2]
mentions: ["without one a value becomes text"]
edit:
  - path: library/svc_spec.py
    replace: "\"type\": \"int\", "
    with: ""
