"""Imported as a module's Python starts: notes which functions of `module_utils` the module calls."""

from sys import monitoring  # type: ignore[attr-defined, unused-ignore]
from types import CodeType


def install(log: str) -> None:
    def note(code: CodeType, _offset: int) -> object:
        if "/ansible/module_utils/" in code.co_filename:
            with open(log, "a", encoding="utf-8") as file:
                print(code.co_name, file=file)
        # Each function is reported once, and runs at full speed from then on.
        return monitoring.DISABLE

    tool, start = monitoring.PROFILER_ID, monitoring.events.PY_START
    monitoring.use_tool_id(tool, "lab")
    monitoring.register_callback(tool, start, note)
    monitoring.set_events(tool, start)
