"""Carries an SSH session from the pod to the machine that `login` names. It goes by way of the host, which has a bare
exec there, since the machine's sshd and firewall are the learner's to break.

    hop.py COMMAND    carries this session; an empty command is a shell
    hop.py --lend PID is run by the host, and lends its own input and output to the hop with that pid

lab/server/link/hop.ts has the messages.
"""

import base64
import contextlib
import json
import os
import select
import signal
import socket
import sys
import termios
import threading
import tty
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from client import EXPECTED, connect, t

VARIABLES = ("LANG", "NO_COLOR", "TERM")
READ_BYTES = 1 << 16
# As ssh has it.
FAILED = 255


def address_of(pid: int) -> str:
    return f"\0lab-hop-{pid}"


def lend(pid: int) -> None:
    hop = socket.socket(socket.AF_UNIX)
    hop.connect(address_of(pid))
    socket.send_fds(hop, [b"."], [0, 1])
    # The engine closes the streams when this process ends.
    hop.recv(1)


def borrow() -> tuple[socket.socket, BinaryIO, BinaryIO]:
    """The lender, and the streams from and to the host."""
    # `lab up` may only just have asked for the link.
    os.makedirs(os.path.dirname(EXPECTED), exist_ok=True)
    Path(EXPECTED).touch()
    with socket.socket(socket.AF_UNIX) as listener, connect() as link:
        listener.bind(address_of(os.getpid()))
        listener.listen()
        link.sendall(b"hop %d\n" % os.getpid())
        if listener not in select.select([listener, link], [], [])[0]:
            refusal = json.loads(link.makefile("rb").readline())
            print(refusal.get("err", ""), end="", file=sys.stderr)
            sys.exit(FAILED)
        lender = listener.accept()[0]
    incoming, outgoing = socket.recv_fds(lender, 1, 2)[1]
    return lender, open(incoming, "rb"), open(outgoing, "wb")


def send(host: BinaryIO, message: dict[str, object]) -> None:
    host.write(json.dumps(message).encode() + b"\n")
    host.flush()


def size() -> dict[str, int]:
    columns, rows = os.get_terminal_size(0)
    return {"columns": columns or 80, "rows": rows or 24}


def carry_input(host: BinaryIO, resized: int) -> None:
    with contextlib.suppress(OSError):
        while True:
            if resized in select.select([0, resized], [], [])[0]:
                os.read(resized, READ_BYTES)
                send(host, {"size": size()})
            elif data := os.read(0, READ_BYTES):
                send(host, {"input": base64.b64encode(data).decode()})
            else:
                return send(host, {"input": None})


@contextlib.contextmanager
def carrying_input(host: BinaryIO) -> Iterator[None]:
    resized, wakeup = os.pipe2(os.O_NONBLOCK)
    settings = termios.tcgetattr(0) if os.isatty(0) else None
    if settings:
        tty.setraw(0, termios.TCSANOW)
    signal.set_wakeup_fd(wakeup)
    signal.signal(signal.SIGWINCH, lambda *_: None)
    threading.Thread(target=carry_input, args=(host, resized), daemon=True).start()
    try:
        yield
    finally:
        if settings:
            termios.tcsetattr(0, termios.TCSADRAIN, settings)


def stay_in_pod(command: str) -> None:
    """For a terminal, and for `lab`, which can mend the machine. Any other command was not meant for the pod."""
    if command.startswith("lab ") or (not command and os.isatty(0)):
        if not command:
            print("lab:", t("This shell is in the pod instead."), file=sys.stderr)
        variables = {**os.environ, "LAB_MACHINE": "lab", "SSH_ORIGINAL_COMMAND": command, "SHLVL": "1"}
        os.execve("/opt/lab/pod/login.sh", ["login.sh"], variables)


def tell_link_is_down() -> None:
    print(
        "lab:",
        t("The link to the host is down, and a login to the machine goes through it."),
        file=sys.stderr,
    )
    print(t("Run `lab up` on the host to bring it back. In a class, tell your instructor."), file=sys.stderr)


def carry(command: str) -> int:
    try:
        lender, incoming, outgoing = borrow()
        variables = {name: os.environ[name] for name in VARIABLES if name in os.environ}
        send(outgoing, {"command": command, "variables": variables, "size": size() if os.isatty(0) else None})
        while "err" in (answer := json.loads(incoming.readline())):
            sys.stderr.buffer.write(base64.b64decode(answer["err"]))
            sys.stderr.flush()
    except (OSError, ValueError):
        tell_link_is_down()
        answer = {"opened": False}
    if not answer["opened"]:
        stay_in_pod(command)
        return FAILED
    with carrying_input(outgoing), contextlib.suppress(ValueError):
        while "exit" not in (answer := json.loads(incoming.readline())):
            stream = sys.stdout if "out" in answer else sys.stderr
            stream.buffer.write(base64.b64decode(answer.get("out") or answer["err"]))
            stream.flush()
    lender.close()
    if "exit" not in answer:
        tell_link_is_down()
    print(answer.get("notice", ""), end="", file=sys.stderr, flush=True)
    return int(answer.get("exit", FAILED))


if __name__ == "__main__":
    for number in (signal.SIGINT, signal.SIGPIPE):
        signal.signal(number, signal.SIG_DFL)
    if len(sys.argv) == 3:
        lend(int(sys.argv[2]))
    else:
        # At once, since the input's thread may be in the middle of a write.
        os._exit(carry(sys.argv[1]))
