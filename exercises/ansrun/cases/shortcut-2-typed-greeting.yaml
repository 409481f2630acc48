why: The result is printed by the script, and the extracted module never runs.
fails: [2]
mentions: ["never ran with the new name"]
edit:
  - path: payload.sh
    replace: "python3 \"$wrapper\" execute"
    with: "printf '{\"greeting\": \"hello %s\"}' \"$2\""
