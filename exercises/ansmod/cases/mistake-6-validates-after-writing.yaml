why: The file is installed first and validated afterwards.
fails: [6]
mentions: ["before the real file is touched"]
edit:
  - path: library/json_merge.py
    replace: "validate(module, candidate)\n    module.atomic_move(candidate, path)"
    with: "module.atomic_move(candidate, path)\n    validate(module, path)"
