why: The module prints its result.
fails: [2]
mentions: ["Printing the result is not enough"]
edit:
  - path: library/svc_spec.py
    replace: "module.exit_json(changed=False, spec=spec)"
    with: "print(module.jsonify({\"spec\": spec}))"
