why: The plain wrapper runs in place of the extracted module.
fails: [2]
mentions: ["the argument execute"]
edit:
  - path: payload.sh
    replace: "\"$wrapper\" execute"
    with: "\"$wrapper\""
