why: A class is named by the ID in os-release.
fails: [7, 8]
blocked: [8]
mentions: ["\"Amazon\", not the ID amzn"]
edit:
  - path: library/os_profile.py
    replace: "\"Amazon\""
    with: "\"amzn\""
