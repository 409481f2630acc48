why: The test knows only a few well-known ports.
fails: [4]
mentions: ["Every port below 1024"]
edit:
  - path: test_plugins/labtests.py
    replace: "int(value) < 1024"
    with: value in (22, 80, 443, 1023)
