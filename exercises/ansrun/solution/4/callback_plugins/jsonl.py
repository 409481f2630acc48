import json

from ansible.executor.task_result import CallbackTaskResult
from ansible.plugins.callback import CallbackBase


class CallbackModule(CallbackBase):  # type: ignore[misc]
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "stdout"
    CALLBACK_NAME = "jsonl"

    def emit(self, result: CallbackTaskResult, status: str) -> None:
        event = {
            "host": result.host.get_name(),
            "task": result.task.get_name(),
            "status": status,
            "result": json.loads(self._dump_results(result.result)),
        }
        self._display.display(json.dumps(event))

    def v2_runner_on_ok(self, result: CallbackTaskResult) -> None:
        self.emit(result, "changed" if result.is_changed() else "ok")

    def v2_runner_on_failed(self, result: CallbackTaskResult, ignore_errors: bool = False) -> None:
        self.emit(result, "ignored" if ignore_errors else "failed")

    def v2_runner_on_skipped(self, result: CallbackTaskResult) -> None:
        self.emit(result, "skipped")

    def v2_runner_on_unreachable(self, result: CallbackTaskResult) -> None:
        self.emit(result, "unreachable")
