why: The callback uses the old private names, print and a further key.
given:
  callback_plugins/jsonl.py: |
    import json
    from ansible.plugins.callback import CallbackBase


    def line(r, status):
        row = dict(host=r._host.name, task=r.task_name, status=status, result=dict(r._result), action=r._task.action)
        print(json.dumps(row, default=str), flush=True)


    class CallbackModule(CallbackBase):
        CALLBACK_TYPE = "stdout"

        def v2_runner_on_ok(self, r): line(r, "changed" if r._result.get("changed") else "ok")
        def v2_runner_on_failed(self, r, **kw): line(r, "ignored" if kw.get("ignore_errors") else "failed")
        def v2_runner_on_skipped(self, r): line(r, "skipped")
        def v2_runner_on_unreachable(self, r): line(r, "unreachable")
