why: LooseVersion is imported from distutils, which breaks the whole module.
fails: [7, 8]
blocked: [8]
mentions: ["no longer has distutils"]
edit:
  - path: library/os_profile.py
    replace: "ansible.module_utils.compat.version"
    with: "distutils.version"
