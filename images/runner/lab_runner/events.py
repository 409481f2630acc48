"""How a supervised process tells the supervisor what it saw: JSON lines on one descriptor."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any

DESCRIPTOR = 200
# Deeper values would overflow the stack of whoever shows them.
MAX_DEPTH = 100


def plain(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    return list(value) if isinstance(value, (set, frozenset, tuple)) else repr(value)


def emit(event: str, **fields: Any) -> None:
    try:
        line = json.dumps({"event": event, **fields}, default=plain, skipkeys=True, allow_nan=False)
    except Exception:  # noqa: BLE001
        # Learner code can return anything, such as a list that holds itself.
        return
    os.write(DESCRIPTOR, f"{line}\n".encode())


def is_shallow(value: object, depth: int = MAX_DEPTH) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return depth > 0 and all(is_shallow(item, depth - 1) for item in items)


def parse(lines: Iterable[bytes]) -> list[Any]:
    found = []
    for line in lines:
        try:
            found.append(json.loads(line, parse_constant=str))
        except (ValueError, RecursionError):
            continue
    return [event for event in found if isinstance(event, dict) and is_shallow(event)]
