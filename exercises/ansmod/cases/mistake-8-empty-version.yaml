why: An empty version is compared.
fails: [8]
mentions: ["an empty LooseVersion cannot be compared"]
edit:
  - path: library/os_profile.py
    replace: "not version or "
    with: ""
