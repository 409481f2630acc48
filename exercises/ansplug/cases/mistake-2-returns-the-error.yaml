why: The filter returns the exception and does not raise it.
fails: [2]
mentions: ["slugify", "AnsibleFilterError"]
edit:
  - path: filter_plugins/labfilters.py
    replace: 'raise AnsibleFilterError(f"slugify'
    with: 'return AnsibleFilterError(f"slugify'
