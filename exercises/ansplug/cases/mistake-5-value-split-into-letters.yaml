why: The lookup extends its list with the letters of the value.
fails: [5, 8]
blocked: [8]
mentions: ["labregistry", "wrong result"]
edit:
  - path: lookup_plugins/labregistry.py
    replace: "found.append("
    with: "found.extend("
