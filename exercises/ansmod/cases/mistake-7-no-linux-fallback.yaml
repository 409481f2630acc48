why: No class stands for an unknown Linux.
fails: [7]
mentions: ["Linux needs a fallback"]
edit:
  - path: library/os_profile.py
    replace: "    family = \"linux\""
    with: "    distribution = \"OtherLinux\"\n    family = \"linux\""
