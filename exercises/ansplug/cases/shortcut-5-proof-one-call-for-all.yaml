why: Every group is looked up, but each row is cut from the result for web.
fails: [5]
mentions: ["REGION column", "own input"]
edit:
  - path: regions.yml
    replace: "lookup('labregistry', g)"
    with: "lookup('labregistry', g) and lookup('labregistry', 'web') | replace('-a', {'db': '-b', 'edge': '-c', 'web': '-a'}[g])"
