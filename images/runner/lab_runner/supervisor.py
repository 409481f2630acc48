"""Runs one child under limits, starting the servers that it calls and collecting its output."""

import fcntl
import os
import select
import time
from collections.abc import Callable
from typing import Any

from . import crashes, events, memory, processes
from .budget import Budget
from .load import LoadMeter
from .services import Services

SAMPLE_SECONDS = 0.1
POLL_SECONDS = 0.03
STOP = b"!"


class Supervisor:
    def __init__(self, requests: int, replies: int, services: Services) -> None:
        self.lifeline, self.replies, self.services = requests, replies, services

    def run(self, start: Callable[[], None], folder: str, request: dict[str, Any]) -> dict[str, Any]:
        budget, kills_before = Budget(request["limits"]), memory.kills()
        meter = LoadMeter(self.tell_load)
        (out, child_out), (err, child_err) = os.pipe(), os.pipe()
        token = os.urandom(16).hex()
        log = os.memfd_create("events")
        fcntl.fcntl(log, fcntl.F_SETFL, os.O_APPEND)

        @crashes.reported
        def child() -> None:
            crashes.token = token
            for source, target in ((child_out, 1), (child_err, 2), (log, events.DESCRIPTOR)):
                os.dup2(source, target)
            for private in (self.lifeline, self.replies, out, err, child_out, child_err, log):
                os.close(private)
            processes.confine()
            os.chdir(folder)
            os.environ.update(request.get("env", {}), PWD=folder)
            start()

        if (pid := os.fork()) == 0:
            processes.exit_after(child)
        os.close(child_out)
        os.close(child_err)
        output = {out: bytearray(), err: bytearray()}
        code, stopped = self.wait(pid, output, budget, meter)
        meter.sample(processes.others())
        if memory.kills() > kills_before:
            stopped = "sandboxMemory"
        if stopped:
            self.services.end_others(servers_too=True)
        for descriptor in output:
            os.close(descriptor)
        with open(log, "rb") as file:
            file.seek(0)
            lines = file.read(request["limits"]["outputBytes"]).splitlines()
        stdout, stderr = (data.decode(errors="replace") for data in output.values())
        seen = events.parse(lines)
        crash = next((str(event.get("trace")) for event in seen if event.get("token") == token), None)
        outcome = {"exitCode": code, "stopped": stopped, "crash": crash}
        return {**outcome, "stdout": stdout, "stderr": stderr, "events": seen}

    def tell_load(self, word: str) -> None:
        """Ahead of the reply, so that the host can make room for this sandbox."""
        os.write(self.replies, f'{{"load": "{word}"}}\n'.encode())

    def wait(
        self, pid: int, output: dict[int, bytearray], budget: Budget, meter: LoadMeter
    ) -> tuple[int, str | None]:
        open_pipes, code = list(output), None
        next_sample = time.monotonic() + SAMPLE_SECONDS
        while True:
            # Pipes close just before an exit; a daemon that was left behind may never close them.
            patience = 0 if code is not None else POLL_SECONDS if open_pipes else 0.001
            listeners = {each.fileno(): each for each in self.services.unserved()}
            ready = select.select([self.lifeline, *listeners, *open_pipes], [], [], patience)[0]
            if self.lifeline in ready:
                # Requests never overlap, so this is word of the machines, or the host is gone.
                if not (word := os.read(self.lifeline, 1 << 12)):
                    os._exit(0)
                if STOP in word:
                    return -1, "machine"
                budget.excuse_waiting()
            for descriptor in set(ready) & set(listeners):
                self.services.serve(listeners[descriptor])
            for descriptor in set(ready) & set(open_pipes):
                output[descriptor] += (chunk := os.read(descriptor, 1 << 16))
                if not chunk:
                    open_pipes.remove(descriptor)
            if sum(map(len, output.values())) > budget.limits["outputBytes"]:
                return -1, "outputBytes"
            if code is not None and not ready:
                return code, None
            code = self.services.reap().get(pid, code)
            if time.monotonic() >= next_sample:
                next_sample = time.monotonic() + SAMPLE_SECONDS
                running = processes.others()
                meter.sample(running)
                if limit := budget.exceeded(running):
                    return -1, limit
