"""Limits on one run. Time spent waiting for a core is free, so a busy machine fails no work."""

import os
import time

from . import processes

# A little longer than the host takes between two looks at a machine.
EXCUSED_SECONDS = 0.6


def total_cpu_seconds(running: list[processes.Process]) -> float:
    times = os.times()
    living = sum(process.cpu_seconds + process.reaped_cpu_seconds for process in running)
    return times.children_user + times.children_system + living


class Budget:
    def __init__(self, limits: dict[str, float]) -> None:
        self.limits = limits
        running = processes.others()
        self.spent_before = {process.pid: process.cpu_seconds for process in running}
        self.total_before = total_cpu_seconds(running)
        self.idle_seconds = 0.0
        self.sampled_at = self.excused_until = time.monotonic()

    def excuse_waiting(self) -> None:
        """A machine is at work for this run."""
        self.excused_until = time.monotonic() + EXCUSED_SECONDS

    def exceeded(self, running: list[processes.Process]) -> str | None:
        """The name of a limit that the run has passed."""
        now = time.monotonic()
        if now >= self.excused_until and not processes.any_busy(running):
            self.idle_seconds += min(now - self.sampled_at, 1.0)
        self.sampled_at = now
        used = {
            "processes": sum(process.threads for process in running),
            "memoryBytes": max((process.memory_bytes for process in running), default=0),
            "processCpuSeconds": max(
                (each.cpu_seconds - self.spent_before.get(each.pid, 0) for each in running),
                default=0,
            ),
            "totalCpuSeconds": total_cpu_seconds(running) - self.total_before,
            "idleSeconds": self.idle_seconds,
        }
        return next((name for name, amount in used.items() if amount > self.limits[name]), None)
