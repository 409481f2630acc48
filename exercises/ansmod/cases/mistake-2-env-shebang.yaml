why: The module begins with an env shebang.
fails: [2]
mentions: ["env shebang"]
edit:
  - path: library/svc_spec.py
    replace: "/usr/bin/python"
    with: "/usr/bin/env python3"
