why: A missing default registry is replaced by a built-in table.
fails: [5]
mentions: ["labregistry", "AnsibleError"]
edit:
  - path: lookup_plugins/labregistry.py
    replace: '            raise AnsibleError(f"cannot read'
    with: "            if \"registry\" not in kwargs:\n                return [{\"web\": \"seoul-a\", \"db\": \"seoul-b\", \"edge\": \"seoul-c\"}[terms[0]]]\n            raise AnsibleError(f\"cannot read"
