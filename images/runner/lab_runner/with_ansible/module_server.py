"""Runs module payloads in forks of one Python that has already imported `module_utils`."""

import importlib
from typing import Any

from .. import fork_server
from . import run_payload

PRELOADED = [
    "ansible.module_utils._internal._json._profiles._module_legacy_c2m",
    "ansible.module_utils._internal._json._profiles._module_legacy_m2c",
    "ansible.modules",
    "base64",
    "encodings.cp437",
    "zipfile",
]


class Modules:
    reapplied: frozenset[str] = frozenset()

    def load(self) -> None:
        self.run_payload = run_payload.prepare()
        for name in PRELOADED:
            importlib.import_module(name)

    def is_outdated(self) -> bool:
        return False

    def suits(self, job: fork_server.Job) -> bool:
        return True

    def run(self, task: Any) -> None:
        self.run_payload(task)


if __name__ == "__main__":
    fork_server.serve(Modules())
