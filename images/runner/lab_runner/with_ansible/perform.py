"""Carries out one Ansible request, in a fork or a new process alike."""

import importlib
import sys
from typing import Any


def perform(request: dict[str, Any]) -> None:
    # First, as in Ansible's own commands: it reports a faulty ansible.cfg and exits.
    importlib.import_module("ansible.cli")
    from . import probes, watch_plugins, watch_tasks

    watch_plugins.install(request.get("alter", []))
    if probe := request.get("probe"):
        getattr(probes, probe)(**request["input"])
        return
    watch_tasks.install(request.get("excuse"))
    sys.argv = [f"/usr/bin/{request['argv'][0]}", *request["argv"][1:]]
    command = request["argv"][0].partition("-")[2] or "adhoc"
    importlib.import_module(f"ansible.cli.{command}").main()
