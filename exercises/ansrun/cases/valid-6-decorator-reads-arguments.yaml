why: The decorator finds the detail in the arguments, and the hooks are made in a loop.
given:
  callback_plugins/tracer.py: |
    import functools, os
    from ansible.plugins.callback import CallbackBase


    def traced(hook):
        @functools.wraps(hook)
        def wrapper(self, subject, *args, **kwargs):
            detail = subject.name if "task" in hook.__name__ else getattr(subject, "_host", "")
            with open(os.getenv("TRACE_FILE", os.devnull), "a") as trace:
                trace.write(f"{hook.__name__} {detail}\n")
        return wrapper


    class CallbackModule(CallbackBase):
        CALLBACK_TYPE = "aggregate"
        CALLBACK_NEEDS_ENABLED = True


    for name in "playbook_on_play_start playbook_on_task_start playbook_on_stats runner_item_on_ok on_file_diff runner_on_ok".split():
        setattr(CallbackModule, "v2_" + name, traced(getattr(CallbackBase, "v2_" + name)))
