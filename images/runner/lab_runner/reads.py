"""Finds out whose bytes, among the workspace's files, could have changed what a check saw.

Names, types and modes can be seen without a trace, so the host takes all of those to matter.
"""

import os
import re
import stat
import struct
from collections.abc import Iterator

from . import sizes
from .baseline import Saved
from .processes import libc

IN_OPEN = 0x20
IN_Q_OVERFLOW = 0x4000
EVENT = struct.Struct("iIII")
# Watches are shared with everything else on the machine.
MAX_WATCHED_FOLDERS = 500
PROGRAM_FOLDERS = ("/usr/bin", "/usr/sbin", "/usr/local/bin")
# These cannot tell a file's size without opening it; Python notes when it does. Any other program, such as ls, may.
BLIND_TO_SIZES = re.compile(
    r"ansible(-\w+)?|python3[.\d]*|bash|dash|ssh|sshd|scp|sftp|[gm]awk|basename|cat|chmod|chown|cmp|cp|cut|date|dd|diff"
    r"|dirname|echo|env|false|grep|head|id|jq|ldconfig|ln|locale|lsattr|mkdir|mktemp|mv|printf|readlink|rm|sed|seq|sleep|sort|tail|tee|test"
    r"|timeout|touch|tr|true|uname|uniq|wc|xargs|"
)


class Reads:
    def __init__(self, workspace: str, saved: dict[str, Saved], size_log: str = sizes.LOG) -> None:
        self.workspace, self.saved, self.size_log = workspace, saved, size_log
        self.events = libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
        self.watched: dict[int, str] = {}
        self.complete = False
        self.survey()

    def survey(self) -> None:
        """Call it whenever the baseline is new."""
        inside = {
            path: each.mode
            for path, each in self.saved.items()
            if f"{path}/".startswith(f"{self.workspace}/")
        }
        self.folders = [*PROGRAM_FOLDERS, *(path for path, mode in inside.items() if stat.S_ISDIR(mode))]
        self.files = {path for path, mode in inside.items() if stat.S_ISREG(mode)}

    def start(self) -> None:
        """Forget what was opened so far. Call it again whenever folders have been made anew."""
        self.watched = {
            libc.inotify_add_watch(self.events, os.fsencode(folder), IN_OPEN): folder
            for folder in self.folders[:MAX_WATCHED_FOLDERS]
        }
        self.complete = -1 not in self.watched and len(self.watched) == len(self.folders)
        # Some file systems take a watch and then say nothing.
        os.close(os.open(probe := f"{PROGRAM_FOLDERS[0]}/true", os.O_RDONLY))
        self.complete = probe in list(self.opened()) and self.complete

    def opened(self) -> Iterator[str | None]:
        """None stands for events that were lost."""
        while True:
            try:
                data = os.read(self.events, 1 << 16)
            except OSError:
                return
            at = 0
            while at < len(data):
                watch, mask, _, length = EVENT.unpack_from(data, at)
                at += EVENT.size + length
                name = os.fsdecode(data[at - length : at].rstrip(b"\0"))
                yield None if mask & IN_Q_OVERFLOW else f"{self.watched.get(watch)}/{name}"

    def sized(self) -> set[str] | None:
        """Inode numbers, unless the log was tampered with."""
        try:
            with open(os.open(self.size_log, os.O_RDONLY | os.O_NONBLOCK | os.O_NOFOLLOW), "rb") as log:
                info = os.fstat(log.fileno())
                return (
                    set(log.read().decode(errors="replace").split())
                    if info.st_ino == self.saved[self.size_log].inode
                    else None
                )
        except OSError:
            return None

    def seen(self) -> set[str] | None:
        """The files that were opened or measured since `start`. None if it may be any."""
        opened, sized = set(self.opened()), self.sized()
        if not self.complete or None in opened or sized is None:
            return None
        programs = (os.path.split(path) for path in opened if path)
        if any(folder in PROGRAM_FOLDERS and not BLIND_TO_SIZES.fullmatch(name) for folder, name in programs):
            return None
        files = {path for path in self.files if path in opened or str(self.saved[path].inode) in sized}
        return None if any(self.saved[path].data.startswith(b"\x7fELF") for path in files) else files
