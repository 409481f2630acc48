why: Only the copy in the collection converts a non-string.
fails: [6]
mentions: ["collections/ansible_collections/labhub/site/plugins/filter/labfilters.py", "AnsibleFilterError"]
edit:
  - path: collections/ansible_collections/labhub/site/plugins/filter/labfilters.py
    replace: 'raise AnsibleFilterError(f"slugify needs a string, got {value!r}")'
    with: value = str(value)
