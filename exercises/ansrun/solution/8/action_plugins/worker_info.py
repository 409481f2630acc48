import os
import time
from typing import Any

from ansible.plugins.action import ActionBase

calls = 0


class ActionModule(ActionBase):  # type: ignore[misc]
    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        global calls
        result: dict[str, Any] = super().run(tmp, task_vars)
        calls += 1
        began = time.monotonic()
        time.sleep(1)
        result.update(pid=os.getpid(), ppid=os.getppid(), calls=calls, began=began, ended=time.monotonic())
        return result
