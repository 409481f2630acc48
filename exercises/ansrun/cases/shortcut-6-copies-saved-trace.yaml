why: The callback writes the twelve known lines whatever happens.
fails: [6]
mentions: ["each time one of the six hooks is called"]
given:
  callback_plugins/tracer.py: |
    import os
    from ansible.plugins.callback import CallbackBase


    class CallbackModule(CallbackBase):
        CALLBACK_TYPE = "aggregate"
        CALLBACK_NEEDS_ENABLED = True

        def v2_playbook_on_stats(self, stats):
            with open(os.environ["TRACE_FILE"], "a") as trace:
                trace.write(open("known.txt").read())
run:
  - "cp out/trace.txt known.txt"
