"""Does a program's imports once, and runs each use of it in a fork. The listening socket is its input."""

import contextlib
import fcntl
import gc
import marshal
import os
import select
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, NoReturn, Protocol

from . import handover, processes

MAX_DESCRIPTORS = 250
STARTUP_VARIABLES = ("PYTHON", "LD_", "TZ")
LOCALE_VARIABLES = ("LANG", "LC_")
LOCALE = "C.UTF-8"


class Job(NamedTuple):
    task: Any
    descriptors: list[int]
    folder: str
    environment: dict[str, str]
    umask: int
    traits: tuple[object, ...]


class Program(Protocol):
    # Variables that the imports read, and that `adapt` applies again.
    reapplied: frozenset[str]

    def load(self) -> None: ...

    def is_outdated(self) -> bool:
        """Whether a file that `load` went by has changed."""

    def adapt(self, job: Job) -> bool:
        """Gets a fork ready, in the job's folder and environment. If this is false or raises, the client runs by itself."""

    def run(self, task: Any) -> None: ...


@contextlib.contextmanager
def variables_read() -> Iterator[set[str]]:
    names: set[str] = set()
    plain: Any = type(os.environ)

    def look_up(environment: Any, name: str) -> Any:
        names.add(name)
        return plain.__getitem__(environment, name)

    os.environ.__class__ = type("Watched", (plain,), {"__getitem__": look_up})
    try:
        yield names
    finally:
        os.environ.__class__ = plain


def starts_alike(ours: dict[str, str], theirs: dict[str, str], imports_read: set[str]) -> bool:
    """Whether Python and the imports would have come out the same in the other environment."""
    differing = {name for name in {*ours, *theirs} if ours.get(name) != theirs.get(name)}
    return not any(
        theirs.get(name, LOCALE) != LOCALE
        if name.startswith(LOCALE_VARIABLES)
        else name in imports_read or name.startswith(STARTUP_VARIABLES)
        for name in differing
    )


def receive(link: socket.socket) -> tuple[Job, list[int]]:
    received = socket.recv_fds(link, 1, MAX_DESCRIPTORS)[1]
    with link.makefile("rb") as stream:
        return Job(*marshal.load(stream)), received


def take_over(job: Job, received: list[int]) -> None:
    # Out of the way first, since one may have arrived on the number that another needs.
    spare = [fcntl.fcntl(each, fcntl.F_DUPFD, max(job.descriptors, default=2) + 1) for each in received]
    for descriptor in {*received, 0, 1, 2}:
        os.close(descriptor)
    for source, target in zip(spare, job.descriptors, strict=True):
        os.dup2(source, target)
        os.close(source)
    os.umask(job.umask)
    os.setsid()


def accept_forks(listener: socket.socket, is_outdated: Callable[[], bool]) -> socket.socket:
    """Returns only in a fork, with its client's link. The server tells each client how its fork has ended."""
    forks: dict[int, tuple[int, socket.socket]] = {}
    poller = select.poll()
    poller.register(listener, select.POLLIN)
    while True:
        ready = dict(poller.poll())
        for handle, (pid, link) in list(forks.items()):
            if link.fileno() in ready:
                # The client was killed, and the fork stands for it.
                processes.send(pid, signal.SIGTERM)
                poller.unregister(link)
            if handle in ready:
                report_end(pid, link)
                for descriptor in (handle, link.fileno()):
                    with contextlib.suppress(KeyError):
                        poller.unregister(descriptor)
                os.close(handle)
                forks.pop(handle)[1].close()
        if listener.fileno() not in ready:
            continue
        outdated = is_outdated()
        if outdated and not forks:
            # The runner starts a new server for the client that is waiting.
            os._exit(0)
        link = listener.accept()[0]
        if outdated:
            link.close()
        elif (pid := os.fork()) == 0:
            for handle, (_, other) in forks.items():
                os.close(handle)
                other.close()
            return link
        else:
            forks[handle := os.pidfd_open(pid)] = (pid, link)
            poller.register(handle, select.POLLIN)
            poller.register(link, select.POLLRDHUP)


def report_end(pid: int, link: socket.socket) -> None:
    code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    with contextlib.suppress(OSError):
        link.send(handover.ENDED + code.to_bytes(2, sys.byteorder, signed=True))


def serve(program: Program) -> NoReturn:
    """Only forks read jobs, so nothing of one stays in the server's memory for the next."""
    processes.set_inspectable(False)
    listener = socket.socket(fileno=os.dup(0))
    environment, traits = dict(os.environ), handover.unchangeable_traits()
    gc.disable()
    try:
        os.close(os.pidfd_open(os.getpid()))
        with variables_read() as imports_read:
            program.load()
    except BaseException:  # noqa: BLE001 - the client runs by itself, and meets the same error if it is the work's
        listener.accept()
        os._exit(1)
    # Frozen objects are never scanned, so forks go on sharing their pages.
    gc.freeze()
    gc.enable()
    with accept_forks(listener, program.is_outdated) as link:
        listener.close()
        processes.set_inspectable(True)
        job, received = receive(link)
        os.environ.clear()
        os.environ.update(job.environment)
        os.chdir(job.folder)
        alike = starts_alike(environment, job.environment, imports_read - program.reapplied)
        if not (alike and job.traits == traits and program.adapt(job)):
            os._exit(0)
        link.send(handover.ACCEPTED)
    take_over(job, received)
    processes.exit_after(lambda: program.run(job.task))
