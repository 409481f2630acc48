"""Runs an author's command under limits."""

import os
import select
import signal
import subprocess
from typing import Any

from .. import processes
from ..budget import Budget

SAMPLE_SECONDS = 0.1
HOME = "/root"


def run(command: str, env: dict[str, str], limits: dict[str, float]) -> dict[str, Any]:
    budget, stopped = Budget(limits), None
    # Files and not pipes: a service that the command starts may keep them open, and go on writing.
    outputs = [os.memfd_create(name) for name in ("stdout", "stderr")]
    child = subprocess.Popen(
        ["bash", "-c", command],
        cwd=HOME,
        env={**os.environ, "HOME": HOME, **env},
        stdin=subprocess.DEVNULL,
        stdout=outputs[0],
        stderr=outputs[1],
        start_new_session=True,
    )
    ending, ended = os.pidfd_open(child.pid), False
    while not (ended or stopped):
        ended = bool(select.select([ending], [], [], SAMPLE_SECONDS)[0])
        too_long = sum(os.fstat(each).st_size for each in outputs) > limits["outputBytes"]
        stopped = "outputBytes" if too_long else None if ended else budget.exceeded(processes.others())
    if stopped:
        processes.send(-child.pid, signal.SIGKILL)
    stdout, stderr = (
        os.pread(each, int(limits["outputBytes"]), 0).decode(errors="replace") for each in outputs
    )
    for descriptor in (ending, *outputs):
        os.close(descriptor)
    return {"exitCode": child.wait(), "stopped": stopped, "stdout": stdout, "stderr": stderr}
