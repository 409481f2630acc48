import argparse
import sys

from ansible import constants, context
from ansible.executor.task_queue_manager import TaskQueueManager
from ansible.inventory.manager import InventoryManager
from ansible.module_utils.common.collections import ImmutableDict
from ansible.parsing.dataloader import DataLoader
from ansible.playbook.play import Play
from ansible.plugins.loader import init_plugin_loader
from ansible.vars.manager import VariableManager


def run(file: str, forks: int) -> int:
    init_plugin_loader()
    context.CLIARGS = ImmutableDict(connection="ssh", verbosity=0)
    loader = DataLoader()
    inventory = InventoryManager(loader=loader, sources=constants.DEFAULT_HOST_LIST)
    variables = VariableManager(loader=loader, inventory=inventory)
    plays = loader.load_from_file(file, trusted_as_template=True)
    play = Play.load(plays[0], variable_manager=variables, loader=loader)
    manager = TaskQueueManager(
        inventory=inventory,
        variable_manager=variables,
        loader=loader,
        passwords={},
        stdout_callback_name="jsonl",
        forks=forks,
    )
    try:
        return int(manager.run(play))
    finally:
        manager.cleanup()
        loader.cleanup_all_tmp_files()


def main() -> None:
    parser = argparse.ArgumentParser(description="Run the first play of a playbook.")
    parser.add_argument("file")
    parser.add_argument("--forks", type=int, default=5)
    options = parser.parse_args()
    sys.exit(run(options.file, options.forks))


if __name__ == "__main__":
    main()
