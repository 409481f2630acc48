why: The playbook reads registry.json itself.
fails: [5]
mentions: ["never calls the lookup labregistry"]
edit:
  - path: regions.yml
    replace: lookup('labregistry', g)
    with: "(lookup('file', 'registry.json') | from_json)[g]"
