"""Runs one child under limits, serving its SSH logins and collecting its output."""

import atexit
import contextlib
import fcntl
import os
import resource
import select
import signal
import socket
import sys
import time
import traceback
from collections.abc import Callable
from typing import Any, NoReturn

from . import crashes, events, processes
from .budget import Budget

SAMPLE_SECONDS = 0.1
SSH_ADDRESS = ("127.0.0.1", 2222)
MAX_FILE_BYTES = 128 << 20


def confine() -> None:
    """Make a fork of the runner an ordinary process, and the first to go when memory runs out."""
    processes.set_inspectable(True)
    with open("/proc/self/oom_score_adj", "w") as score:
        score.write("1000")
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_FILE_BYTES, MAX_FILE_BYTES))
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.setsid()


def exit_after(start: Callable[[], None]) -> NoReturn:
    """End as Python would, without returning into the runner's own loop."""
    code: object = 0
    try:
        start()
    except SystemExit as stop:
        code = stop.code
    except BaseException:  # noqa: BLE001 - as Python itself does
        traceback.print_exc()
        code = 1
    try:
        if isinstance(code, str):
            print(code, file=sys.stderr)
        atexit._run_exitfuncs()
        sys.stdout.flush()
        sys.stderr.flush()
    finally:
        os._exit(code if isinstance(code, int) else int(code is not None))


class Supervisor:
    def __init__(self, requests: int, replies: int) -> None:
        self.lifeline, self.replies = requests, replies
        self.ssh = socket.create_server(SSH_ADDRESS, backlog=64)
        # Process 1 receives only the signals it handles, so it must handle none.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    def run(self, start: Callable[[], None], folder: str, request: dict[str, Any]) -> dict[str, Any]:
        budget = Budget(request["limits"])
        (out, child_out), (err, child_err) = os.pipe(), os.pipe()
        token = os.urandom(16).hex()
        log = os.memfd_create("events")
        fcntl.fcntl(log, fcntl.F_SETFL, os.O_APPEND)

        @crashes.reported
        def child() -> None:
            crashes.token = token
            for source, target in ((child_out, 1), (child_err, 2), (log, events.DESCRIPTOR)):
                os.dup2(source, target)
            self.ssh.close()
            for private in (self.lifeline, self.replies, out, err, child_out, child_err, log):
                os.close(private)
            confine()
            os.chdir(folder)
            os.environ.update(request.get("env", {}), PWD=folder)
            start()

        if (pid := os.fork()) == 0:
            exit_after(child)
        os.close(child_out)
        os.close(child_err)
        output = {out: bytearray(), err: bytearray()}
        code, stopped = self.wait(pid, output, budget)
        if stopped:
            processes.end_all(spared=set())
        for descriptor in output:
            os.close(descriptor)
        with open(log, "rb") as file:
            file.seek(0)
            lines = file.read(request["limits"]["outputBytes"]).splitlines()
        stdout, stderr = (data.decode(errors="replace") for data in output.values())
        seen = events.parse(lines)
        crash = next((str(event.get("trace")) for event in seen if event.get("token") == token), None)
        outcome = {"exitCode": code, "stopped": stopped, "crash": crash}
        return {**outcome, "stdout": stdout, "stderr": stderr, "events": seen}

    def wait(self, pid: int, output: dict[int, bytearray], budget: Budget) -> tuple[int, str | None]:
        open_pipes, code = list(output), None
        next_sample = time.monotonic() + SAMPLE_SECONDS
        while True:
            # Pipes close just before an exit; a daemon that was left behind may never close them.
            patience = 0 if code is not None else SAMPLE_SECONDS if open_pipes else 0.002
            watched = [self.lifeline, self.ssh.fileno(), *open_pipes]
            ready = select.select(watched, [], [], patience)[0]
            if self.lifeline in ready:
                os._exit(0)  # Requests never overlap, so the host is gone.
            if self.ssh.fileno() in ready:
                self.serve_login()
            for descriptor in set(ready) & set(open_pipes):
                output[descriptor] += (chunk := os.read(descriptor, 1 << 16))
                if not chunk:
                    open_pipes.remove(descriptor)
            if sum(map(len, output.values())) > budget.limits["outputBytes"]:
                return -1, "outputBytes"
            if code is not None and not ready:
                return code, None
            code = processes.reap().get(pid, code)
            if time.monotonic() >= next_sample:
                next_sample = time.monotonic() + SAMPLE_SECONDS
                if limit := budget.exceeded():
                    return -1, limit

    def serve_login(self) -> None:
        """One sshd for each connection: nothing to keep alive, and no cost without SSH."""
        with contextlib.suppress(OSError), self.ssh.accept()[0] as connection:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if os.fork() == 0:
                exit_after(lambda: become_sshd(connection))


def become_sshd(connection: socket.socket) -> None:
    os.dup2(connection.fileno(), 0)
    os.dup2(connection.fileno(), 1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    confine()
    os.execv("/usr/sbin/sshd", ["/usr/sbin/sshd", "-i"])
