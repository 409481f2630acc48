import json
import sys
from collections.abc import Iterable, Iterator

from ansible.parsing.dataloader import DataLoader
from ansible.playbook.block import Block
from ansible.playbook.play import Play
from ansible.playbook.task import Task
from ansible.plugins.loader import init_plugin_loader
from ansible.vars.manager import VariableManager


def flatten(items: Iterable[Block | Task]) -> Iterator[Task]:
    for item in items:
        if isinstance(item, Block):
            yield from flatten(item.block + item.rescue + item.always)
        else:
            yield item


def describe(task: Task) -> dict[str, object]:
    return {"action": task.action, "implicit": task.implicit, "loop": task.loop is not None}


def main() -> None:
    init_plugin_loader()
    loader = DataLoader()
    plays = loader.load_from_file(sys.argv[1], trusted_as_template=True)
    play = Play.load(plays[0], variable_manager=VariableManager(loader=loader), loader=loader)
    print(json.dumps([describe(task) for task in flatten(play.compile())], indent=2))


if __name__ == "__main__":
    main()
