"""On a local connection, gives a warm payload to the module server without a shell and a Python in between."""

import datetime
import os
import re
import selectors
from typing import Any

from ansible.plugins.connection.local import Connection

from .. import handover
from ..crashes import reported
from .warm_modules import HAND_OVER

# With no `environment`, `become` or interpreter of the learner's choosing.
PLAIN_LAUNCH = re.compile(r"/bin/sh -c '/usr/bin/python3(\.\d+)? && sleep 0'")


def arguments_of(call: bytes) -> dict[str, Any]:
    arguments: dict[str, Any] = {}
    names = {"__name__": "__main__", "datetime": datetime, "_ansiballz_main": arguments.update}
    exec(call, names)  # noqa: S102 - Ansible wrote it, for the same Python
    return arguments | {"date_time": None}


def read_to_end(pipes: list[int]) -> list[bytes]:
    chunks: dict[int, list[bytes]] = {pipe: [] for pipe in pipes}
    with selectors.DefaultSelector() as selector:
        for pipe in pipes:
            selector.register(pipe, selectors.EVENT_READ)
        while selector.get_map():
            for key, _ in selector.select():
                chunks[key.fd].append(chunk := os.read(key.fd, 1 << 16))
                if not chunk:
                    selector.unregister(key.fd)
    return [b"".join(each) for each in chunks.values()]


def run_warm(arguments: dict[str, Any], folder: str) -> tuple[int, bytes, bytes] | None:
    (stdin, no_input), (out, stdout), (err, stderr) = os.pipe(), os.pipe(), os.pipe()
    os.close(no_input)
    link = handover.offer(handover.MODULES, arguments, {0: stdin, 1: stdout, 2: stderr}, folder)
    for descriptor in (stdin, stdout, stderr):
        os.close(descriptor)
    try:
        if link is None:
            return None
        printed, complained = read_to_end([out, err])
        code = handover.await_end(link)
        return code if code >= 0 else 128 - code, printed, complained
    finally:
        os.close(out)
        os.close(err)


def install() -> None:
    launch = Connection.exec_command

    @reported
    def exec_command(connection: Any, cmd: Any, in_data: bytes | None = None, sudoable: bool = True) -> Any:
        call = (in_data or b"").partition(HAND_OVER.encode())[2]
        is_plain = call and PLAIN_LAUNCH.fullmatch(str(cmd)) and type(connection) is Connection
        outcome = is_plain and run_warm(arguments_of(call), os.fsdecode(connection.cwd or os.getcwd()))
        return outcome or launch(connection, cmd, in_data=in_data, sudoable=sudoable)

    Connection.exec_command = exec_command
