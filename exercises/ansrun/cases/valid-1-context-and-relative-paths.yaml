why: The login is set in ansible.cfg, and resolve.py prints relative paths and a further key.
edit:
  - path: inventory/hosts.ini
    replace: "ansible_user=root\n"
    with: ""
  - path: ansible.cfg
    replace: "[defaults]\n"
    with: |
      [defaults]
      remote_user = root
      pipelining = true
given:
  resolve.py: |
    import json, os, sys
    from ansible.plugins import loader

    loader.init_plugin_loader()
    answers = {}
    for name in sys.argv[1:]:
        answers[name] = {"asked": name}
        for kind in ("module", "action"):
            found = getattr(loader, kind + "_loader").find_plugin_with_context(name)
            answers[name][kind] = os.path.relpath(found.plugin_resolved_path) if found.resolved else None
    json.dump(answers, sys.stdout)
run:
  - "python3 resolve.py file shell fetch greet nosuch > out/resolve.json"
