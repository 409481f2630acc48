"""Chooses between a fork of the preloaded Ansible and a new process."""

import json
import os
import socket
import sys
from collections.abc import Callable
from typing import Any

from .. import crashes, files, processes, supervisor
from . import module_server
from .perform import perform

FAST_SETTINGS = {"ANSIBLE_PIPELINING": "true", "ANSIBLE_INTERNAL_POLL_INTERVAL": "0.004"}


class AnsibleLauncher:
    def __init__(self) -> None:
        self.config_seen: object = None
        self.preloaded: bool | None = None
        self.server_pid: int | None = None

    def helper_pids(self) -> set[int]:
        living = (process.pid for process in processes.others() if process.state != "Z")
        return {pid for pid in living if pid == self.server_pid}

    def prepare(self, workspace: str, request: dict[str, Any]) -> Callable[[], None]:
        """What the supervised child should do."""
        if request["plain"] or request.get("env") or not self.preload(workspace):
            argv = [sys.executable, "-I", "-m", __package__, json.dumps(request)]
            return lambda: os.execv(sys.executable, [*argv, crashes.token])

        def start() -> None:
            from ansible import constants

            os.environ.update(FAST_SETTINGS)
            files.remove(constants.DEFAULT_LOCAL_TMP)
            os.makedirs(constants.DEFAULT_LOCAL_TMP, mode=0o700)
            perform(request)

        return start

    def preload(self, workspace: str) -> bool:
        """Ansible reads its settings on import, so a fork serves only while they stay the same."""
        config = files.describe(f"{workspace}/ansible.cfg")
        seen = (config["type"], config.get("text"), files.describe(workspace).get("mode"))
        if config["type"] not in ("file", "missing") or not os.path.isdir(workspace):
            return False
        starting = None if self.helper_pids() else self.start_module_server()
        if self.preloaded is None:
            self.config_seen = seen
            self.preloaded = import_ansible(workspace)
        if starting is not None:
            await_module_server(starting)
        return self.preloaded and seen == self.config_seen

    def start_module_server(self) -> int:
        """Returns a pipe from the server's error output, which it closes once it is ready."""
        processes.end_all(spared=set())
        errors, server_errors = os.pipe()
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind(module_server.ADDRESS)
            listener.listen(64)

            def become_server() -> None:
                os.dup2(listener.fileno(), 0)
                os.dup2(server_errors, 2)
                supervisor.confine()
                os.execv(sys.executable, [sys.executable, "-I", "-m", module_server.__name__])

            if (pid := os.fork()) == 0:
                supervisor.exit_after(become_server)
            self.server_pid = pid
        os.close(server_errors)
        return errors


def await_module_server(errors: int) -> None:
    """Without the server every module would fail, and seem to be the learner's fault."""
    with open(errors, errors="replace") as pipe:
        said = pipe.read()
    if not said.endswith(module_server.READY):
        raise RuntimeError(f"the module server did not start: {said[-300:]}")


def import_ansible(workspace: str) -> bool:
    environment = dict(os.environ)
    os.environ.update(FAST_SETTINGS)
    os.chdir(workspace)
    try:
        from .preload import preload

        preload()
        return True
    except (Exception, SystemExit):  # noqa: BLE001
        # A faulty ansible.cfg: the plain path shows the learner Ansible's own error.
        return False
    finally:
        os.chdir("/")
        os.environ.clear()
        os.environ.update(environment)
