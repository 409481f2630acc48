import functools
import os
from collections.abc import Callable
from typing import Any

from ansible.executor.task_result import CallbackTaskResult
from ansible.playbook.task import Task
from ansible.plugins.callback import CallbackBase


def traced(hook: Callable[..., str | None]) -> Callable[..., None]:
    """Appends the hook's name, and the detail that it returns, to the trace."""

    @functools.wraps(hook)
    def wrapper(*args: Any, **kwargs: Any) -> None:
        detail = hook(*args, **kwargs)
        with open(os.environ["TRACE_FILE"], "a", encoding="utf-8") as trace:
            print(f"{hook.__name__} {detail}" if detail else hook.__name__, file=trace)

    return wrapper


class CallbackModule(CallbackBase):  # type: ignore[misc]
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "aggregate"
    CALLBACK_NAME = "tracer"
    CALLBACK_NEEDS_ENABLED = True

    @traced
    def v2_playbook_on_play_start(self, play: object) -> None:
        pass

    @traced
    def v2_playbook_on_task_start(self, task: Task, is_conditional: bool) -> str:
        return str(task.get_name())

    @traced
    def v2_runner_item_on_ok(self, result: CallbackTaskResult) -> str:
        return str(result.host.get_name())

    @traced
    def v2_on_file_diff(self, result: CallbackTaskResult) -> str:
        return str(result.host.get_name())

    @traced
    def v2_runner_on_ok(self, result: CallbackTaskResult) -> str:
        return str(result.host.get_name())

    @traced
    def v2_playbook_on_stats(self, stats: object) -> None:
        pass
