why: The module leaves the work to module_utils, which never closes its files.
given:
  module_utils/marking.py: |
    import os


    def differs(path, content):
        return not os.path.exists(path) or open(path).read() != content


    def write(path, content):
        open(path, "w").write(content)
  library/lab_marker.py: |
    from ansible.module_utils.basic import AnsibleModule
    from ansible.module_utils.marking import differs, write

    module = AnsibleModule(dict(path=dict(), content=dict()), supports_check_mode=True)
    changed = differs(**module.params)
    if changed and not module.check_mode:
        write(**module.params)
    module.exit_json(changed=changed)
