"""Starts, stops and reloads one service, whose lock the caller holds."""

import contextlib
import os
import signal
import time
from collections.abc import Callable

from . import execution, journal, notify, processes, units
from .state import State, main_pids, unwatch

CONDITIONS: dict[str, Callable[[str], bool]] = {
    "ConditionPathExists": os.path.exists,
    "ConditionPathIsDirectory": os.path.isdir,
    "ConditionFileIsExecutable": lambda path: os.access(path, os.X_OK),
}
CLEAN_EXITS = (0, -signal.SIGHUP, -signal.SIGINT, -signal.SIGTERM, -signal.SIGPIPE)
# How long a service that was signalled to reload has to say that it has begun.
RELOAD_NOTICE_SECONDS = 0.5
# nginx's old workers serve on for a moment after a reload. A check that follows must not meet them.
HANDOVER_SECONDS = 2
# With no PIDFile, the daemon is the new orphan that is left after this long.
SECOND_FORK_SECONDS = 0.05
CAUSES = {
    "exit-code": "the control process exited with error code",
    "signal": "a fatal signal was delivered to the control process",
    "timeout": "a timeout was exceeded",
    "protocol": "the service did not take the steps required by its unit configuration",
}


class Failure(Exception):
    """Holds one of the keys of CAUSES."""


def signal_named(name: str) -> int:
    return int(name) if name.isdigit() else getattr(signal, f"SIG{name.removeprefix('SIG')}", signal.SIGTERM)


def result_of(code: int) -> str:
    return "signal" if code < 0 else "exit-code"


class Service:
    def __init__(self, state: State) -> None:
        self.state = state
        self.unit = state.unit

    def note(self, text: str) -> None:
        journal.note(self.unit.name, text)

    def announce(self, verb: str) -> None:
        self.note(f"{verb} {self.unit.name} - {self.unit.description}.")

    def note_exit(self, role: str, code: int) -> None:
        self.state.exit_status = abs(code)
        how = "killed" if code < 0 else "exited"
        self.note(f"{self.unit.name}: {role} process exited, code={how}, status={abs(code)}")

    def spawn(self, line: str) -> int:
        variables = {"INVOCATION_ID": self.state.invocation}
        if self.state.pid:
            variables["MAINPID"] = str(self.state.pid)
        if self.unit.type.startswith("notify"):
            variables["NOTIFY_SOCKET"] = notify.address_of(self.unit.name)
        return execution.spawn(self.unit, line, variables)

    def run(self, key: str, phase: str) -> None:
        for line in self.unit.all(key):
            pid = self.spawn(line)
            if key == "ExecStart":
                self.state.sessions.append(pid)
            if not processes.await_end({pid}, self.unit.timeout(phase)):
                processes.send(signal.SIGKILL, processes.members([pid]))
                raise Failure("timeout")
            code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
            if code and "-" not in execution.flags_of(line) and not self.is_listed_success(code):
                self.note_exit("Control", code)
                raise Failure(result_of(code))

    def is_listed_success(self, code: int) -> bool:
        return str(code) in self.unit.words("SuccessExitStatus")

    def meets_conditions(self) -> bool:
        return all(
            holds(path.lstrip("!")) != path.startswith("!")
            for key, holds in CONDITIONS.items()
            for path in self.unit.all(key, "Unit")
        )

    def pid_file(self) -> str:
        return os.path.join("/run", self.unit.get("PIDFile"))

    def written_pid(self) -> int:
        with contextlib.suppress(OSError, ValueError):
            pid = int(units.read_text(self.pid_file()))
            return pid if processes.is_alive(pid) else 0
        return 0

    def start_forking(self) -> None:
        before = processes.orphans()
        self.run("ExecStart", "Start")
        if self.unit.get("PIDFile"):
            if not processes.wait_until(self.written_pid, min(5, self.unit.timeout("Start"))):
                raise Failure("protocol")
            pid = self.written_pid()
        else:
            time.sleep(SECOND_FORK_SECONDS)
            pid = min(processes.orphans() - before - main_pids(), default=0)
        if family := processes.family_of(pid):
            # A daemon may begin its own session only after its pid is written, as Debian's nginx does.
            self.state.sessions += [family[1], pid]
            self.state.set_main(pid)

    def start_main(self) -> None:
        pid = self.spawn(self.unit.get("ExecStart"))
        self.state.sessions.append(pid)
        self.state.set_main(pid)
        self.state.save()

    def await_ready(self, listener: notify.Listener) -> None:
        def is_settled() -> bool:
            return listener.has_heard(b"READY=1") or not processes.is_alive(self.state.pid)

        if not processes.wait_until(is_settled, self.unit.timeout("Start")):
            raise Failure("timeout")

    def start_notifying(self) -> None:
        with notify.listening(self.unit.name) as listener:
            self.start_main()
            self.await_ready(listener)
            if not listener.has_heard(b"READY=1"):
                code = os.waitstatus_to_exitcode(os.waitpid(self.state.pid, 0)[1])
                self.note_exit("Main", code)
                raise Failure(result_of(code) if code else "protocol")

    def start(self) -> None:
        state = self.state
        if state.active == "active" or not self.meets_conditions():
            return
        self.end_processes()
        state.text, state.invocation, state.since = self.unit.text, os.urandom(16).hex(), time.time()
        state.result, state.exit_status = "success", 0
        state.become("activating", "start")
        self.announce("Starting")
        try:
            self.run("ExecStartPre", "Start")
            if self.unit.type == "oneshot":
                self.run("ExecStart", "Start")
            elif self.unit.type == "forking":
                self.start_forking()
            elif self.unit.type.startswith("notify"):
                self.start_notifying()
            else:
                self.start_main()
            self.run("ExecStartPost", "Start")
        except Failure as failure:
            self.finish(str(failure))
            self.announce("Failed to start")
            raise
        self.announce("Started")
        if state.pid:
            state.become("active", "running")
        elif self.unit.is_set("RemainAfterExit"):
            state.become("active", "exited")
        else:
            self.finish("success")

    def reload(self) -> None:
        old_workers = processes.members(self.state.sessions) - {self.state.pid}
        with notify.listening(self.unit.name) as listener:
            if self.unit.type == "notify-reload":
                processes.send(signal_named(self.unit.get("ReloadSignal", "HUP")), [self.state.pid])
            self.run("ExecReload", "Start")
            if self.unit.type.startswith("notify") and processes.wait_until(
                lambda: listener.has_heard(b"RELOADING=1"), RELOAD_NOTICE_SECONDS
            ):
                self.await_ready(listener)
        if self.unit.type == "forking":
            processes.await_end(old_workers, HANDOVER_SECONDS)
        self.announce("Reloaded")

    def stop(self) -> None:
        if self.state.active in ("inactive", "failed"):
            return
        if self.state.active == "active":
            self.state.become("deactivating", "stop")
            unwatch(self.state.pid)
            with contextlib.suppress(Failure):
                self.run("ExecStop", "Stop")
        self.finish("success")
        self.announce("Stopped")

    def main_ended(self, code: int) -> None:
        is_ignored = "-" in execution.flags_of(self.unit.get("ExecStart"))
        is_clean = code in CLEAN_EXITS or is_ignored or self.is_listed_success(code)
        self.note_exit("Main", code)
        self.state.set_main(0)
        if is_clean and self.unit.is_set("RemainAfterExit"):
            self.state.become("active", "exited")
        else:
            self.finish("success" if is_clean else result_of(code))

    def end_processes(self) -> None:
        state, mode = self.state, self.unit.get("KillMode", "control-group")
        main = {state.pid} - {0}
        state.set_main(0)
        everyone = main if mode == "process" else main | processes.members(state.sessions)
        if mode != "none":
            first = signal_named(self.unit.get("KillSignal", "TERM"))
            processes.end(main if mode == "mixed" else everyone, first, self.unit.timeout("Stop"))
            processes.end(everyone, signal.SIGKILL, self.unit.timeout("Stop"))
        state.sessions = []

    def finish(self, result: str) -> None:
        self.end_processes()
        with contextlib.suppress(Failure):
            self.run("ExecStopPost", "Stop")
        leftovers = [self.pid_file()] if self.unit.get("PIDFile") else []
        if self.unit.get("RuntimeDirectoryPreserve", "no") == "no":
            leftovers += [f"/run/{name}" for name in self.unit.words("RuntimeDirectory") if name.strip("./")]
        if leftovers:
            os.spawnv(os.P_WAIT, "/usr/bin/rm", ["rm", "-rf", "--", *leftovers])
        self.state.result = result
        if result == "success":
            self.state.become("inactive", "dead")
        else:
            self.note(f"{self.unit.name}: Failed with result '{result}'.")
            self.state.become("failed", "failed")
