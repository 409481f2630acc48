"""Runs module payloads in forks of one Python that has already imported `module_utils`."""

import importlib
import os
import sys
from typing import Any

from .. import fork_server
from . import run_payload

# `distro` reads this as it is imported, and it is how a task shows a module another system.
RELEASE_FOLDER = "UNIXCONFDIR"
PRELOADED = [
    "ansible.module_utils._internal._json._profiles._module_legacy_c2m",
    "ansible.module_utils._internal._json._profiles._module_legacy_m2c",
    "ansible.modules",
    "base64",
    "filecmp",
    "encodings.cp437",
    "zipfile",
]


class Modules:
    reapplied = frozenset([RELEASE_FOLDER])

    def load(self) -> None:
        self.run_payload = run_payload.prepare()
        for name in PRELOADED:
            importlib.import_module(name)

    def is_outdated(self) -> bool:
        return False

    def adapt(self, job: fork_server.Job) -> bool:
        if RELEASE_FOLDER in os.environ:
            distro: Any = sys.modules["ansible.module_utils.distro"]
            distro.__spec__.loader.exec_module(distro)
        return True

    def run(self, task: Any) -> None:
        self.run_payload(task)


if __name__ == "__main__":
    fork_server.serve(Modules())
