why: The region is read from the regions.txt that step 5 left.
fails: [8]
mentions: ["never calls the lookup labregistry"]
edit:
  - path: report.yml
    replace: "lookup('labregistry', v.group_names[0])"
    with: "dict(lookup('file', 'out/regions.txt').splitlines() | map('split'))[v.group_names[0]]"
