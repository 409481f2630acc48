"""Carries out one Ansible request, in a fork or a new process alike."""

import importlib
import sys
from typing import Any

from ..crashes import reported


def run_command(argv: list[str]) -> None:
    sys.argv = argv
    importlib.import_module(f"ansible.cli.{argv[0].partition('-')[2] or 'adhoc'}").main()


@reported
def perform(request: dict[str, Any]) -> None:
    # First, as in Ansible's own commands: it reports a faulty ansible.cfg and exits.
    importlib.import_module("ansible.cli")
    from . import alterations, previews, probes, watch_items, watch_plugins, watch_tasks

    watch_plugins.install()
    if probe := request.get("probe"):
        getattr(probes, probe["name"])(**probe["input"])
        return
    alterations.active = request.get("alter", [])
    if request.get("previews"):
        previews.install(request["previews"])
    watch_items.install()
    watch_tasks.install(request.get("excuse"))
    if request.get("withoutHandlers"):
        watch_tasks.drop_notifications()
    run_command([f"/usr/bin/{request['argv'][0]}", *request["argv"][1:]])
