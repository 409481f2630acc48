"""All that a fact could be about on this machine, but for its files."""

import contextlib
import grp
import pwd
import re
from typing import Any

from . import daemons, facts, units

UNIT_TYPES = "--type=service,timer,socket,path"


def unit_names(*listing: str) -> list[str]:
    listed = units.run("systemctl", *listing, UNIT_TYPES, "--plain", "--no-legend").stdout
    names = (name.removesuffix(".service") for name in re.findall(r"^\S+", listed, re.MULTILINE))
    return [name for name in names if not units.PASSING.fullmatch(name)]


def ports() -> list[dict[str, Any]]:
    found = set()
    for table in ("tcp", "tcp6", "udp", "udp6"):
        with contextlib.suppress(FileNotFoundError), open(f"/proc/net/{table}") as file:
            numbers = re.findall(rf"\d: \w+:(\w+) \S+ {facts.LISTENING[table[:3]]} ", file.read())
            found |= {(table[:3], int(number, 16)) for number in numbers}
    return [
        {"protocol": protocol, "port": port, "addresses": facts.listeners(protocol, port)}
        for protocol, port in sorted(found)
    ]


def background() -> list[dict[str, str]]:
    found = []
    for pid, daemon in daemons.find().items():
        names, line, owner = facts.identify(pid)
        # A daemon may write a title over its command line.
        name = names[-1] if re.fullmatch(r"[\w.+-]+", names[-1]) else daemon.name
        if owner:
            found.append({"name": name, "line": line.strip(), "owner": owner, "service": daemon.service})
    return found


def take() -> dict[str, Any]:
    return {
        "packages": list(facts.packages()),
        "dependencies": units.run("apt-mark", "showauto").stdout.split(),
        "users": {each.pw_name: facts.user(each.pw_name) for each in pwd.getpwall()},
        "groups": [each.gr_name for each in grp.getgrall()],
        "running": unit_names("list-units", "--state=active"),
        "enabled": unit_names("list-unit-files", "--state=enabled"),
        "ports": ports(),
        "processes": background(),
    }
