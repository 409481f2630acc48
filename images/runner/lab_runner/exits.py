"""Notes where a Python program was when it exited, so that an exit in the work is not taken for the author's."""

import atexit
import os
import sys

from .notes import note

# Not imported, since each Python that an author's program starts loads this.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any

    Stack = list[tuple[FrameType, int]]

# Of sys.monitoring's numbers, one that debuggers, coverage tools and profilers leave free.
TOOL = 4
OUTERMOST = ("<module>", "_run_module_as_main")
INLINE = {"-c": "<string>", "-": "<stdin>", "": "<stdin>"}

PID = os.getpid()
LEADER = os.environ.get("LAB_LEADER")
MAIN = sys.modules["__main__"]
INLINE_NAME = INLINE.get(sys.argv[0])


def describe(frame: "FrameType", line: int) -> str:
    name, is_module = frame.f_code.co_filename, frame.f_code.co_name == "<module>"
    is_loading = is_module and frame.f_globals.get("__name__") != "__main__"
    if name == INLINE_NAME and not (is_module and frame.f_back):
        name = ""
    elif not name.startswith("<"):
        name = os.path.abspath(name)
    return f"{int(is_loading)}:{line}:{name}"


def note_exit(code: object, stack: "Stack") -> None:
    if os.getpid() != PID:
        return
    number = code % 256 if isinstance(code, int) else int(code is not None)
    program = "" if INLINE_NAME else os.path.abspath(getattr(MAIN, "__file__", sys.argv[0]))
    note("exit", number, program, *(describe(*each) for each in stack))


def on_unwind(code: "CodeType", _offset: int, error: BaseException) -> None:
    """No other hook hears of a SystemExit that nothing catches."""
    if not isinstance(error, SystemExit):
        return
    # pytest catches one that comes while it imports the tests, but only to give up.
    if code.co_name == "pytest_collection" or (code.co_name in OUTERMOST and not sys._getframe(1).f_back):
        stack, trace = [], error.__traceback__
        while trace:
            stack.append((trace.tb_frame, trace.tb_lineno))
            trace = trace.tb_next
        note_exit(error.code, stack)


def watch(name: str) -> None:
    original = getattr(os, name)

    def leave(*args: "Any", **kwargs: "Any") -> None:
        stack: Stack = []
        frame: FrameType | None = sys._getframe(1)
        while frame:
            stack.insert(0, (frame, frame.f_lineno))
            frame = frame.f_back
        note_exit(args[0] if name == "_exit" and args else 0, stack)
        note_if_leader("finished")
        original(*args, **kwargs)

    setattr(os, name, leave)


def note_if_leader(word: str) -> None:
    """Compiled code can exit unseen. That shows as a run whose first process has `launched` and never `finished`."""
    if str(os.getpid()) == LEADER:
        note(word)


def install() -> None:
    monitoring: Any = vars(sys)["monitoring"]
    monitoring.use_tool_id(TOOL, "lab")
    monitoring.register_callback(TOOL, monitoring.events.PY_UNWIND, on_unwind)
    monitoring.set_events(TOOL, monitoring.events.PY_UNWIND)
    for name in ("_exit", "execv", "execve"):
        watch(name)
    note_if_leader("launched")
    atexit.register(note_if_leader, "finished")
