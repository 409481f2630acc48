"""Runs module payloads in forks of one Python that has already imported `module_utils`."""

import datetime
import gc
import importlib
import marshal
import os
import runpy
import signal
import socket
import sys
from typing import Any

from .. import processes

ADDRESS = "\0lab-modules"
READY = "ready"
PRELOADED = [
    "ansible.module_utils._internal._ansiballz._loader",
    "ansible.module_utils._internal._json._profiles._module_legacy_c2m",
    "ansible.module_utils._internal._json._profiles._module_legacy_m2c",
    "base64",
    "zipfile",
]


def accept_job(listener: socket.socket) -> dict[str, Any]:
    """Serves for ever. Returns only in a fork that has become the module's process."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        link = listener.accept()[0]
        if os.fork() == 0:
            break
        link.close()
    listener.close()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    processes.set_inspectable(True)
    streams = socket.recv_fds(link, 1, 3)[1]
    arguments, folder, environment, umask = marshal.loads(link.makefile("rb").read())
    if pid := os.fork():
        code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        link.send(bytes([code if code >= 0 else 128 - code]))
        os._exit(0)
    link.close()
    for target, source in enumerate(streams):
        os.dup2(source, target)
        os.close(source)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    os.umask(umask)
    return {**arguments, "date_time": datetime.datetime.now(datetime.UTC)}


def main() -> None:
    import ansible
    from ansible.module_utils._internal._ansiballz import _loader

    processes.set_inspectable(False)
    for name in PRELOADED:
        importlib.import_module(name)
    wrapper = runpy.run_path(f"{ansible.__path__[0]}/_internal/_ansiballz/_wrapper.py")
    run_module = _loader.run_module

    def run_from_payload(**options: Any) -> None:
        ansible.__path__.insert(0, f"{options['modlib_path']}/ansible")
        run_module(**options)

    _loader.run_module = run_from_payload
    listener = socket.socket(fileno=os.dup(0))
    gc.freeze()
    os.write(2, READY.encode())
    os.dup2(1, 2)
    arguments = accept_job(listener)
    sys.argv[:] = [""]
    wrapper["_ansiballz_main"](**arguments)


if __name__ == "__main__":
    main()
