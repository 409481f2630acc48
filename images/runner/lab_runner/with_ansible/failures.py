"""Describes an exception from learner code."""

import os
import traceback
import warnings
from typing import Any

from ansible import errors

from ..crashes import as_learner

WORKSPACE = os.getcwd()
# In 2.19 several of these are one class under different names, so names alone would mislead.
ERROR_NAMES = [
    "AnsibleError",
    "AnsibleFilterError",
    "AnsibleFilterTypeError",
    "AnsibleLookupError",
]


def describe(error: BaseException) -> dict[str, Any]:
    with warnings.catch_warnings(action="ignore"):
        aliases = [name for name in ERROR_NAMES if isinstance(error, getattr(errors, name))]
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno) for frame in frames]
    message = as_learner(str, error)
    if isinstance(error, SyntaxError):
        places.append((as_learner(str, error.filename), error.lineno))
        message = as_learner(str, error.msg)
    own = [{"file": file, "line": line} for file, line in places if file.startswith(WORKSPACE)]
    return {
        "classes": [kind.__name__ for kind in type(error).__mro__] + aliases,
        "message": message[:500],
        **(own[-1] if own else {}),
    }
