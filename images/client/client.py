#!/usr/bin/python3 -I
"""`lab` inside a pod. It only carries a request to the host and prints the answer."""

import argparse
import json
import os
import signal
import socket
import sys
import time

PROTOCOL = 1
SOCKET = "/run/lab/link"
# Touched when the host is about to link up, which is worth a short wait.
EXPECTED = "/run/lab/expected"
EXPECTED_SECONDS = 10
HOST_ONLY = ("up", "down", "reset", "restore", "snapshots", "export", "status", "shell", "doctor")
LINK_DOWN = """lab: The link to the host is down, and the host does the grading.
Run `lab up` on the host to bring it back. In a class, tell your instructor.
The lessons are also in lessons/ in the workspace."""


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="lab", description="Read the lessons and check your work.")
    parser.set_defaults(steps=[], format="text", watch=False, lang=None)
    verbs = parser.add_subparsers(dest="verb", required=True, metavar="COMMAND")
    grade = verbs.add_parser("grade", help="grade the work (default: every step)")
    grade.add_argument("steps", nargs="*", metavar="STEP")
    grade.add_argument("--format", choices=["text", "json", "junit", "gradescope"], default="text")
    grade.add_argument("--watch", action="store_true", help="grade again at each save")
    steps = verbs.add_parser("steps", help="show progress as of the last grade")
    steps.add_argument("--format", choices=["text", "json"], default="text")
    show = verbs.add_parser("show", help="read a lesson (default: the current step)")
    hint = verbs.add_parser("hint", help="get the next hint for the check that fails now")
    for verb in (show, hint):
        verb.add_argument("step", nargs="?", metavar="STEP")
    for verb in (steps, show, hint):
        verb.add_argument("--lang", help="such as en, ja or ko (default: the locale)")
    if len(sys.argv) > 1 and sys.argv[1] in HOST_ONLY:
        parser.exit(2, f"lab: `lab {sys.argv[1]}` runs on the host.\nRun it there, or ask your instructor.\n")
    return parser.parse_args(sys.argv[1:] or ["--help"])


def build_request(arguments: argparse.Namespace) -> dict[str, object]:
    step = getattr(arguments, "step", None)
    terminal = sys.stdout.isatty()
    return {
        "protocol": PROTOCOL,
        "verb": arguments.verb,
        "steps": arguments.steps if step is None else [step],
        "watch": arguments.watch,
        "language": {
            "asked": arguments.lang,
            "locale": [os.environ.get(name, "") for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")],
        },
        "format": {
            "name": arguments.format,
            "columns": (terminal and os.get_terminal_size().columns) or 80,
            "colour": terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb",
            "live": terminal and sys.stderr.isatty() and os.environ.get("TERM") != "dumb",
        },
    }


def connect() -> socket.socket:
    while True:
        link = socket.socket(socket.AF_UNIX)
        try:
            link.connect(SOCKET)
            return link
        except OSError:
            if time.time() > os.path.getmtime(EXPECTED) + EXPECTED_SECONDS:
                raise
            time.sleep(0.05)


def main() -> int:
    request = build_request(parse_arguments())
    try:
        link = connect()
        link.sendall(json.dumps(request).encode() + b"\n")
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        for line in link.makefile("rb"):
            answer = json.loads(line)
            if "exit" in answer:
                return int(answer["exit"])
            stream = sys.stdout if "out" in answer else sys.stderr
            stream.buffer.write(answer.get("out", answer.get("err", "")).encode(errors="replace"))
            stream.flush()
    except (OSError, ValueError):
        pass
    except KeyboardInterrupt:
        return 130
    print(LINK_DOWN, file=sys.stderr)
    return 3


if __name__ == "__main__":
    sys.exit(main())
