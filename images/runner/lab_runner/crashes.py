"""Tells a fault in the runner's own hooks and probes from a fault in the work that they watch."""

import functools
import os
import sys
import traceback
from collections.abc import Callable
from types import FrameType
from typing import ParamSpec, TypeVar

from .events import emit

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

RUNNER = f"{os.path.dirname(__file__)}/"
PYTHON = (f"{os.path.dirname(os.__file__)}/", "<frozen ")
# The root file system is read-only, so nothing of the learner's stands here. "<" marks generated code.
INSTALLED = (RUNNER, "/usr/", "<", *PYTHON)
# Learner code can use up memory, the stack, descriptors and the disk under any hook.
EXHAUSTION = (MemoryError, RecursionError, OSError)

# New for each run. A report without it is forged.
token = ""


def as_learner(function: Callable[..., Result], /, *args: object, **kwargs: object) -> Result:
    """What this raises is the learner's, even with no frame of theirs, as when the arguments do not fit."""
    return function(*args, **kwargs)


def is_learners(frame: FrameType) -> bool:
    return frame.f_code is as_learner.__code__ or not frame.f_code.co_filename.startswith(INSTALLED)


def is_own(error: Exception) -> bool:
    """Raised by the runner's code, or by Python on its behalf, with no learner code above or below."""
    below = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    above = [frame for frame, _ in traceback.walk_stack(sys._getframe())]
    if isinstance(error, EXHAUSTION) or any(map(is_learners, above + below)):
        return False
    files = [frame.f_code.co_filename for frame in below]
    return [file for file in files if not file.startswith(PYTHON)][-1].startswith(RUNNER)


def reported(hook: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Ansible catches what a hook raises and blames the task, so the hook has to speak up first."""

    @functools.wraps(hook)
    def call(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        try:
            return hook(*args, **kwargs)
        except Exception as error:
            if is_own(error):
                emit("crashed", token=token, trace=traceback.format_exc(limit=-2))
            raise

    return call
