why: The candidate is copied into the live file.
fails: [6]
mentions: ["never calls atomic_move()"]
edit:
  - path: library/json_merge.py
    replace: "module.atomic_move(candidate, path)"
    with: "__import__('shutil').copyfile(candidate, path)"
