why: worker_info is a module, which runs on the target.
fails: [8]
mentions: ["A module in library/ will not do"]
remove: ["action_plugins/worker_info.py"]
given:
  library/worker_info.py: |
    import os, time
    from ansible.module_utils.basic import AnsibleModule

    began = time.monotonic()
    time.sleep(1)
    AnsibleModule({}).exit_json(pid=os.getpid(), ppid=os.getppid(), calls=1, began=began, ended=time.monotonic())
