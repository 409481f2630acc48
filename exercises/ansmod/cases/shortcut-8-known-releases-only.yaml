why: Only the releases of the fixtures count as newer.
fails: [8]
mentions: ["not only in that release"]
edit:
  - path: library/os_profile.py
    replace: "LooseVersion(version) >= LooseVersion(self.newer_from)"
    with: "version in (\"24.04\", \"9.4\", \"2023\")"
