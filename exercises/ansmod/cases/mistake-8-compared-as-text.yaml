why: Versions are compared as text.
fails: [8]
mentions: ["Compared as text"]
edit:
  - path: library/os_profile.py
    replace: "LooseVersion(version) >= LooseVersion(self.newer_from)"
    with: "version >= self.newer_from"
