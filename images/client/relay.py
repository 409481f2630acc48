#!/usr/bin/python3 -IS
"""Joins a pod's or machine's `lab` clients to the host, over an exec that the host holds open.

Each line, both ways, is a client's number, a space and a message. An empty message says that the
client has gone. It ends when its input does, or its socket is deleted, at which the host starts another.
It imports little, as one runs in every idle pod.
"""

import _socket as socket
import os
import select
import sys

SOCKET = "/run/lab/link"
MAX_REQUEST_BYTES = 4096
LOOK_EVERY_SECONDS = 3


def tell_host(number: int, message: bytes) -> None:
    sys.stdout.buffer.write(b"%d %s\n" % (number, message))
    sys.stdout.flush()


def listen() -> socket.socket:
    os.makedirs(os.path.dirname(SOCKET), exist_ok=True)
    listener = socket.socket(socket.AF_UNIX)
    draft = f"{SOCKET}.{os.urandom(4).hex()}"
    listener.bind(draft)
    # A learner may have become another user.
    os.chmod(draft, 0o666)
    listener.listen()
    os.rename(draft, SOCKET)
    return listener


def serve(listener: socket.socket) -> None:
    clients: dict[int, socket.socket] = {}
    count, unread = 0, b""

    def drop(number: int) -> None:
        clients.pop(number).close()
        tell_host(number, b"")

    while clients or os.path.exists(SOCKET):
        watched = [0, listener.fileno(), *(each.fileno() for each in clients.values())]
        ready = select.select(watched, [], [], LOOK_EVERY_SECONDS)[0]
        for number, client in list(clients.items()):
            if client.fileno() not in ready:
                continue
            try:
                request = client.recv(MAX_REQUEST_BYTES).partition(b"\n")[0]
            except OSError:
                request = b""
            if request:
                tell_host(number, request)
            else:
                drop(number)
        if listener.fileno() in ready:
            count += 1
            clients[count] = socket.socket(fileno=listener._accept()[0])  # type: ignore[attr-defined]
            # A client that was suspended must not hold up the others.
            clients[count].settimeout(2)
        if 0 in ready:
            if not (chunk := os.read(0, 1 << 16)):
                return
            *lines, unread = (unread + chunk).split(b"\n")
            for digits, _, message in (line.partition(b" ") for line in lines):
                try:
                    if int(digits) in clients:
                        clients[int(digits)].sendall(message + b"\n")
                except OSError:
                    drop(int(digits))


if __name__ == "__main__":
    server = listen()
    tell_host(0, b"ready")
    serve(server)
