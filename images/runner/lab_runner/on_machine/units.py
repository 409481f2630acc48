"""A machine's services and its boot, through systemd."""

import contextlib
import json
import os
import re
import subprocess
import time
from collections.abc import Container
from typing import NamedTuple

from .. import files

# These come and go by themselves: with a login, a connection or a question to D-Bus.
PASSING = re.compile(r"systemd-.*|dbus|polkit|chroot-log@.*|user(-runtime-dir)?@.*|.*@\d+-.*")
PROPERTIES = (
    "Id,InvocationID,ActiveState,NRestarts,StateChangeTimestampMonotonic,InactiveExitTimestampMonotonic"
)
SHUTDOWN_SECONDS = 150
POLL_SECONDS = 0.01
# Gone after a reboot, with the rest of /run.
THIS_BOOT = "/run/lab-this-boot"
# While this pipe is open, a reboot waits between its shutdown and its boot.
PAUSE = "/dev/.lab-pause"


class Service(NamedTuple):
    invocation: str
    state: str
    # By the monotonic clock. A reload moves the last change, even if it replaces no process.
    started: float
    last_change: float
    # By systemd itself, since someone last started it.
    restarts: int = 0


def run(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", check=False
    )


def show(*arguments: str) -> dict[str, Service]:
    found = {}
    for block in run("systemctl", "show", f"--property={PROPERTIES}", *arguments).stdout.split("\n\n"):
        if unit := dict(re.findall(r"^(\w+)=(.*)", block, re.MULTILINE)):
            started, changed = (
                int(unit[f"{key}TimestampMonotonic"]) / 1e6 for key in ("InactiveExit", "StateChange")
            )
            found[unit["Id"].removesuffix(".service")] = Service(
                unit["InvocationID"], unit["ActiveState"], started, changed, int(unit.get("NRestarts", 0))
            )
    return found


def active() -> dict[str, Service]:
    found = show("--state=active,activating,reloading", "*.service")
    return {name: service for name, service in found.items() if not PASSING.fullmatch(name)}


def timed_runs(since: float) -> dict[str, tuple[float, float]]:
    """The start and end of the last run of each service that a timer has started. All are times since the epoch."""
    timers = json.loads(run("systemctl", "list-timers", "--all", "--output=json").stdout or "[]")
    fired = [timer["activates"] for timer in timers if timer["last"]]
    now = time.time()
    boot = now - time.monotonic()
    runs = {
        name: (boot + each.started, boot + each.last_change if each.state in ("inactive", "failed") else now)
        for name, each in (show("--", *fired) if fired else {}).items()
    }
    return {name: run for name, run in runs.items() if run[1] >= since}


def changes_after_boot(timed: Container[str]) -> list[float]:
    """When each service last started, stopped or reloaded, in seconds since the epoch."""
    booted = int(run("systemctl", "show", "--value", "--property=FinishTimestampMonotonic").stdout) / 1e6
    return [
        time.time() - time.monotonic() + each.last_change
        for name, each in show("--all", "*.service").items()
        if each.last_change > booted and not (each.restarts or name in timed or PASSING.fullmatch(name))
    ]


def forget_starts() -> None:
    """systemd refuses a sixth start in ten seconds, which only the grader's pace would ask for."""
    listed = run(
        "systemctl", "list-units", "--type=service", "--state=active", "--plain", "--no-legend"
    ).stdout
    if names := [name for name in re.findall(r"^\S+", listed, re.MULTILINE) if not PASSING.fullmatch(name)]:
        run("systemctl", "reset-failed", "--", *names)


class Reboot:
    """In two halves, between which nothing else runs on the machine. Each returns what went wrong, if anything."""

    def shut_down(self) -> str | None:
        with open(THIS_BOOT, "w"):
            files.remove(PAUSE)
            os.mkfifo(PAUSE)
        asked = run("systemctl", "start", "--no-block", "--job-mode=replace-irreversibly", "reboot.target")
        if asked.returncode:
            return asked.stderr[-300:]
        deadline = time.monotonic() + SHUTDOWN_SECONDS
        while time.monotonic() < deadline:
            # This fails until the other end is open.
            with contextlib.suppress(OSError):
                self.pause = os.open(PAUSE, os.O_WRONLY | os.O_NONBLOCK)
                return None
            time.sleep(POLL_SECONDS)
        return run("systemctl", "list-jobs", "--no-legend", "--state=running").stdout[-300:] or "no answer"

    def boot(self) -> str | None:
        # Or `await-boot` could take the last boot's socket for the new one's, while /run is being emptied.
        files.remove("/run/systemd/private")
        os.unlink(PAUSE)
        os.close(self.pause)
        while os.path.exists(THIS_BOOT):
            time.sleep(POLL_SECONDS)
        return run("lab-machine", "await-boot").stderr[-300:] or None
