"""Process 1 of a sandbox: answers one JSON request per line until its input closes."""

import json
import os
import subprocess
import traceback
from typing import Any

from . import files, processes
from .baseline import Baseline, collect
from .devices import Devices
from .supervisor import Supervisor
from .with_ansible.launcher import AnsibleLauncher

Request = dict[str, Any]


class Runner:
    def __init__(self, supervisor: Supervisor) -> None:
        self.supervisor = supervisor
        self.ansible = AnsibleLauncher()
        self.baseline = Baseline([])
        self.devices = Devices()
        self.workspace = "/"

    def write(self, request: Request) -> None:
        for entry in request["entries"]:
            files.write(entry)

    def begin(self, request: Request) -> None:
        """Fix the files written so far as the state that `restore` returns to."""
        self.workspace = request["workspace"]
        # Engines differ in the modes they give these, and sshd refuses keys in a folder open to all.
        for folder in request["writable"]:
            os.chmod(folder, 0o1777 if folder.endswith("/tmp") else 0o755)
        subprocess.run(["lab-pod", "keys"], check=True)
        self.baseline = Baseline(request["writable"])

    def restore(self, _request: Request) -> bool:
        """False if learner code did what cannot be undone, so that the sandbox must be replaced."""
        processes.end_all(spared=self.ansible.helper_pids())
        try:
            self.baseline.restore()
            return self.devices.restore()
        except (OSError, RecursionError):
            return False

    def remove(self, request: Request) -> None:
        for path in request["paths"]:
            files.remove(path)

    def read(self, request: Request) -> list[dict[str, Any]]:
        return [files.describe(path) for path in request["paths"]]

    def collect(self, _request: Request) -> list[dict[str, object]]:
        return collect(self.workspace)

    def shell(self, request: Request) -> dict[str, Any]:
        def start() -> None:
            os.execvp("bash", ["bash", "-c", request["command"]])

        return self.supervisor.run(start, self.workspace, request)

    def run_ansible(self, request: Request) -> dict[str, Any]:
        start = self.ansible.prepare(self.workspace, request)
        return self.supervisor.run(start, self.workspace, request)

    probe_ansible = run_ansible

    def answer(self, line: bytes) -> str:
        request = json.loads(line)
        try:
            return json.dumps({"value": getattr(self, request["op"])(request)})
        except Exception:  # noqa: BLE001 - the host reports it
            return json.dumps({"error": traceback.format_exc(limit=-2)})


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1):
        os.dup2(nowhere, descriptor)
    processes.set_inspectable(False)
    runner = Runner(Supervisor(requests.fileno(), replies.fileno()))
    requests.readline()  # No request: an engine's client may leak its own bytes ahead of the first.
    for line in requests:
        print(runner.answer(line), file=replies, flush=True)
    os._exit(0)


if __name__ == "__main__":
    main()
