"""How the scripts of this exercise fail a step."""

import json
import sys
from typing import NoReturn


def fail(message: str, **evidence: str) -> NoReturn:
    print(json.dumps({"message": message, **evidence}))
    sys.exit(1)


def tail(output: str) -> str:
    return "\n".join([line for line in output.splitlines() if line.strip()][-8:])
