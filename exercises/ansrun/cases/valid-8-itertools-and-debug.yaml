why: The counter is an itertools.count, and the play also shows what it registered.
given:
  action_plugins/worker_info.py: |
    import itertools, os, time
    from ansible.plugins.action import ActionBase

    COUNTER = itertools.count(1)


    class ActionModule(ActionBase):
        _requires_connection = False

        def run(self, tmp=None, task_vars=None):
            began = time.monotonic()
            time.sleep(1)
            return dict(changed=False, pid=os.getpid(), ppid=os.getppid(), calls=next(COUNTER), began=began, ended=time.monotonic())
  workers.yml: |
    - hosts: node*
      gather_facts: false
      tasks:
        - worker_info: {}
        - action: worker_info
          register: last
        - debug: var=last
