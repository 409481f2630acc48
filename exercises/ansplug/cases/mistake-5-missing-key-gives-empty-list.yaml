why: A missing key is passed over.
fails: [5]
mentions: ["must raise AnsibleError"]
edit:
  - path: lookup_plugins/labregistry.py
    replace: 'raise AnsibleError(f"no key {key} in {path}")'
    with: continue
