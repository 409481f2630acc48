why: The collections keyword does not apply to filters, so the short name finds the local copy.
fails: [6]
mentions: ["full name"]
edit:
  - path: fqcn.yml
    replace: labhub.site.slugify
    with: slugify
  - path: fqcn.yml
    replace: "  tasks:"
    with: "  collections: [labhub.site]\n  tasks:"
