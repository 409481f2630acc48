why: Versions are compared as tuples of numbers, and a missing one is returned as null.
edit:
  - path: library/os_profile.py
    replace: "from ansible.module_utils.compat.version import LooseVersion\n"
    with: "\n\ndef numbers(text):\n    return tuple(map(int, text.split(\".\")))\n"
  - path: library/os_profile.py
    replace: "LooseVersion(version) >= LooseVersion(self.newer_from)"
    with: "numbers(version) >= numbers(self.newer_from)"
  - path: library/os_profile.py
    replace: "version=version"
    with: "version=version or None"
