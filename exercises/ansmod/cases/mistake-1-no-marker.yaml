why: Without its marker, json_echo is handed key=value pairs.
fails: [1]
mentions: ["only if the marker WANT_JSON"]
edit:
  - path: library/json_echo.py
    replace: "# WANT_JSON\n"
    with: ""
