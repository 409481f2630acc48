"""What is so on this machine. Whether it should be is decided on the host."""

import contextlib
import grp
import os
import pwd
import re
import struct
import subprocess
import time
from typing import Any

from ..files import MAX_READ_BYTES, group_name, user_name
from . import daemons

FETCH_SECONDS = 15
# As /proc/net has it. A UDP socket that waits for anyone is "closed".
LISTENING = {"tcp": "0A", "udp": "07"}
INTERPRETER = re.compile(r"(ba|da|z)?sh|python[\d.]*|perl|ruby|node|php")
# The kernel cuts a process's name after so many bytes.
NAME_LENGTH = 15


def packages() -> dict[str, str]:
    """The version of each installed package."""
    with open("/var/lib/dpkg/status", errors="replace") as file:
        entries = file.read().split("\n\n")
    fields = (dict(re.findall(r"^(Package|Status|Version): (.*)", each, re.MULTILINE)) for each in entries)
    return {
        each["Package"]: each["Version"] for each in fields if each.get("Status", "").endswith(" installed")
    }


def service(name: str) -> dict[str, str]:
    """In systemctl's words, such as "active" and "enabled"."""
    asked = {
        key: subprocess.Popen(
            ["systemctl", f"is-{key}", name],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        for key in ("active", "enabled")
    }
    return {key: each.communicate()[0].decode(errors="replace").strip()[:100] for key, each in asked.items()}


def user(name: str) -> dict[str, Any] | None:
    try:
        entry = pwd.getpwnam(name)
    except KeyError:
        return None
    groups = [group_name(gid) for gid in os.getgrouplist(name, entry.pw_gid)]
    return {"groups": groups, "shell": entry.pw_shell, "home": entry.pw_dir}


def group(name: str) -> list[str] | None:
    """Its members, with those whose first group it is."""
    try:
        entry = grp.getgrnam(name)
    except KeyError:
        return None
    return sorted({*entry.gr_mem, *(each.pw_name for each in pwd.getpwall() if each.pw_gid == entry.gr_gid)})


def listeners(protocol: str, port: int) -> list[str]:
    """The addresses at which something listens on this port."""
    import ipaddress

    found = set()
    for table in (protocol, f"{protocol}6"):
        with contextlib.suppress(FileNotFoundError), open(f"/proc/net/{table}") as file:
            found |= set(re.findall(rf"\d: (\w+):{port:04X} \S+ {LISTENING[protocol]} ", file.read()))
    packed = (
        b"".join(struct.pack("=I", int(word, 16)) for word in re.findall(".{8}", each)) for each in found
    )
    return sorted(str(ipaddress.ip_address(each)) for each in packed)


def identify(pid: int) -> tuple[list[str], str, str | None]:
    """A process's program and script, its command line, and its user, which is None once it has ended."""
    words = os.fsdecode(daemons.proc_file(pid, "cmdline")).split("\0")
    program, *operands = [os.path.basename(word) for word in words if not word.startswith("-")] or [""]
    names = [program, *operands[:1]] if INTERPRETER.fullmatch(program) else [program]
    uid = re.search(rb"^Uid:\s+\d+\s+(\d+)", daemons.proc_file(pid, "status"), re.MULTILINE)
    return names, " ".join(words), user_name(int(uid[1])) if uid else None


def owners(name: str, args: str) -> list[str]:
    """The users as which such a process runs."""
    found = set()
    for process in daemons.living():
        names, line, owner = identify(process.pid)
        if owner and (name in names or name[:NAME_LENGTH] == process.name) and args in line:
            found.add(owner)
    return sorted(found)


def fetch(url: str) -> dict[str, Any]:
    """Follows no redirect, and trusts any certificate."""
    # Slow to import, and most checks fetch nothing.
    import http.client
    import ssl
    import urllib.parse

    parts = urllib.parse.urlsplit(url)
    try:
        connection = (
            http.client.HTTPSConnection(
                parts.netloc, timeout=FETCH_SECONDS, context=ssl._create_unverified_context()
            )
            if parts.scheme == "https"
            else http.client.HTTPConnection(parts.netloc, timeout=FETCH_SECONDS)
        )
        connection.request("GET", parts._replace(scheme="", netloc="").geturl() or "/")
        deadline, body = time.monotonic() + FETCH_SECONDS, b""
        with connection.getresponse() as response:
            while len(body) < MAX_READ_BYTES and time.monotonic() < deadline and (chunk := response.read1()):
                body += chunk
        connection.close()
    except (OSError, http.client.HTTPException) as error:
        return {"failure": str(getattr(error, "strerror", None) or error)[:200]}
    return {"status": response.status, "text": body.decode(errors="replace")}
