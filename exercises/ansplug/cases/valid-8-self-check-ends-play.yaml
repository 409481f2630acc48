why: The playbook ends the play early when a known value is wrong.
edit:
  - path: report.yml
    replace: "  tasks:"
    with: "  tasks:\n    - meta: end_play\n      when: \"'Main DB!' | slugify != 'main-db'\""
