why: The token is masked in spec by hand, and shows among the logged arguments.
fails: [2]
mentions: ["no_log=True"]
edit:
  - path: library/svc_spec.py
    replace: "\"no_log\": True"
    with: "\"no_log\": False"
  - path: library/svc_spec.py
    replace: "spec=spec"
    with: "spec={**spec, \"token\": \"***\"}"
