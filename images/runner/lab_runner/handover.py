"""Lets a fork server stand in for this process. Every Python in a sandbox may load this, so it imports little."""

import _socket
import marshal
import os
import sys

ACCEPTED = b"+"
ENDED = b"="
COMMANDS = "\0lab-commands"
MODULES = "\0lab-modules"


def unchangeable_traits() -> tuple[object, ...]:
    """What a fork cannot take over from the process that it stands in for."""
    with open("/proc/self/limits", "rb") as limits:
        return (os.geteuid(), os.getegid(), sys.prefix, sys.hexversion, sys.flags.no_site, limits.read())


def inherited_descriptors() -> list[int]:
    found = []
    for descriptor in map(int, os.listdir("/proc/self/fd")):
        try:
            found += [descriptor] if os.get_inheritable(descriptor) else []
        except OSError:  # noqa: S112 - the listing's own descriptor
            continue
    return found


def hand_over(address: str, task: object) -> None:
    """Ends this process as the fork ends. Returns, with nothing done, if no server takes the task."""
    descriptors = inherited_descriptors()
    os.umask(umask := os.umask(0))
    link = _socket.socket(_socket.AF_UNIX)
    try:
        job = (task, descriptors, os.getcwd(), dict(os.environ), umask, unchangeable_traits())
        link.connect(address)
        packed = b"".join(number.to_bytes(4, sys.byteorder) for number in descriptors)
        link.sendmsg([b"."], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, packed)])
        link.sendall(marshal.dumps(job))
        accepted = link.recv(1) == ACCEPTED
    except OSError:
        accepted = False
    if not accepted:
        link.close()
        return
    ending = link.recv(3)
    code = int.from_bytes(ending[1:], sys.byteorder, signed=True) if ending else -9
    if code < 0:
        end_by_signal(-code)
    os._exit(code)


def end_by_signal(number: int) -> None:
    import signal

    if number != signal.SIGKILL:
        signal.signal(number, signal.SIG_DFL)
    os.kill(os.getpid(), number)
