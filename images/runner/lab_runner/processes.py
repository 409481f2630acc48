"""The sandbox's processes, as process 1 sees them."""

import contextlib
import ctypes
import os
import signal
import time
from typing import NamedTuple

PR_SET_DUMPABLE = 4
TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")
PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")
libc = ctypes.CDLL(None)


class Process(NamedTuple):
    pid: int
    state: str
    cpu_seconds: float
    reaped_cpu_seconds: float
    threads: int
    memory_bytes: int


def set_inspectable(allowed: bool) -> None:
    """While off, no other process can open this one's memory or descriptors to forge a reply."""
    libc.prctl(PR_SET_DUMPABLE, int(allowed), 0, 0, 0)


def others() -> list[Process]:
    found = []
    for pid in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError, IndexError), open(f"/proc/{pid}/stat", "rb") as file:
            fields = file.read().rpartition(b")")[2].split()
            own = (int(fields[11]) + int(fields[12])) / TICKS_PER_SECOND
            reaped = (int(fields[13]) + int(fields[14])) / TICKS_PER_SECOND
            memory = int(fields[21]) * PAGE_BYTES
            found.append(Process(int(pid), fields[0].decode(), own, reaped, int(fields[17]), memory))
    return [process for process in found if process.pid != os.getpid()]


def reap() -> dict[int, int]:
    """Exit codes, by pid, of the children that have ended."""
    ended = {}
    with contextlib.suppress(ChildProcessError):
        while (child := os.waitpid(-1, os.WNOHANG))[0]:
            ended[child[0]] = os.waitstatus_to_exitcode(child[1])
    return ended


def send(pid: int, number: signal.Signals) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.kill(pid, number)


def end_all(spared: set[int]) -> None:
    if os.getpid() != 1:
        raise RuntimeError("the runner must be process 1 of a container")
    while doomed := [process.pid for process in others() if process.pid not in spared]:
        # Stopping everything first keeps a fork bomb from refilling the slots that come free.
        send(-1, signal.SIGSTOP)
        for pid in doomed:
            send(pid, signal.SIGKILL)
        time.sleep(0.001)
        reap()
        send(-1, signal.SIGCONT)
