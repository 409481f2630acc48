why: The module keeps its file open, so the bytes are flushed only when Python exits.
given:
  library/lab_marker.py: |
    import os

    from ansible.module_utils.basic import AnsibleModule

    module = AnsibleModule(dict(path=dict(), content=dict()), supports_check_mode=True)
    path, content = module.params["path"], module.params["content"]
    if os.path.exists(path) and open(path).read() == content:
        module.exit_json(changed=False)
    if not module.check_mode:
        handle = open(path, "w")
        handle.write(content)
    module.exit_json(changed=True)
