"""Records what only a worker knows of each item of a task: the file that it wrote, from what, and why it failed."""

import contextlib
import difflib
import re
from typing import Any

import jinja2
from ansible.executor.task_executor import TaskExecutor
from ansible.plugins.action import ActionBase

from ..crashes import reported
from ..events import emit

WRITERS = ("blockinfile", "copy", "file", "lineinfile", "replace", "template")
# These arguments take an expression, or any words.
NOT_VALUES = ("var", "that", "msg")
# A run's events share one limit, and those of a long loop must not crowd out the later ones.
MAX_ITEMS = 20
MAX_TEXT = 30_000


def text_of(path: str) -> str:
    with contextlib.suppress(OSError), open(path, errors="replace") as file:
        return file.read(MAX_TEXT)
    return ""


def first_text(*values: object) -> str | None:
    return next((value[:500] for value in values if isinstance(value, str)), None)


def bare_item(task: Any, variables: dict[str, Any]) -> str | None:
    """An argument's `item` or `item.name` that lacks its braces."""
    name = variables.get("ansible_loop_var")
    if not isinstance(name, str):
        return None
    item = variables.get(name)
    keys = [key for key in item if isinstance(key, str)] if isinstance(item, dict) else []
    parts = [rf"(?<![^\s/]){re.escape(name)}\.{re.escape(key)}\b" for key in keys]
    pattern = "|".join([f"^{re.escape(name)}$", *parts])
    for key, text in task.args.items():
        is_plain = isinstance(text, str) and "{{" not in text and key not in NOT_VALUES
        if is_plain and (found := re.search(pattern, text)):
            return found[0]
    return None


def syntax_error_line(source: str, message: str) -> int | None:
    """Ansible passes on Jinja's words, but not its line."""
    if "Syntax error in template" not in message:
        return None
    try:
        jinja2.Environment().parse(text_of(source))
    except jinja2.TemplateSyntaxError as error:
        return error.lineno if str(error.message) in message else None
    return None


def similar_variable(message: str, variables: dict[str, Any]) -> str | None:
    undefined = re.search(r"'(\w+)' is undefined", message)
    if not undefined:
        return None
    known = {name.lower(): name for name in variables if isinstance(name, str) and name != undefined[1]}
    close = difflib.get_close_matches(undefined[1].lower(), known, n=1, cutoff=0.85)
    return known[close[0]] if close else None


class Item:
    """The one that this worker is at."""

    def __init__(self) -> None:
        self.source: str | None = None
        self.sent: str | None = None
        self.has_failed = False

    def written(self, task: Any, result: dict[str, Any]) -> dict[str, Any]:
        args = task.args
        if task.action.rpartition(".")[2] not in WRITERS or args.get("state") == "absent":
            return {}
        return {
            "path": first_text(result.get("dest"), result.get("path"), args.get("dest"), args.get("path")),
            "source": self.source,
            "inline": first_text(args.get("line"), args.get("block"), args.get("replace")),
            "secret": bool(result.get("_ansible_no_log")),
        }

    def failure(self, task: Any, result: dict[str, Any], variables: dict[str, Any]) -> dict[str, Any]:
        message = str(result.get("msg", ""))[:2000]
        return {
            "message": f"{message} {str(result.get('stderr', ''))[-500:]}",
            "validate": first_text(task.args.get("validate")),
            "rejected": self.sent,
            "syntaxErrorLine": self.source and syntax_error_line(self.source, message),
            "similarVariable": similar_variable(message, variables),
        }


def install() -> None:
    execute, find, transfer = TaskExecutor._execute, ActionBase._find_needle, ActionBase._transfer_file
    items = [Item()]

    @reported
    def find_and_note(action: Any, *args: Any, **kwargs: Any) -> Any:
        found = find(action, *args, **kwargs)
        # A template goes on to look for its rendered copy.
        items[-1].source = items[-1].source or found
        return found

    @reported
    def note_and_transfer(action: Any, local_path: str, remote_path: str) -> Any:
        # What `validate` rejects is kept nowhere else.
        if action._task.args.get("validate") and "/.source" in str(remote_path):
            items[-1].sent = text_of(local_path)
        return transfer(action, local_path, remote_path)

    @reported
    def execute_and_record(executor: Any, templar: Any, variables: dict[str, Any]) -> Any:
        items.append(item := Item())
        result = execute(executor, templar, variables)
        task = executor._task
        if result.get("skipped"):
            return result
        fields = {**item.written(task, result), "bareItem": bare_item(task, variables)}
        if result.get("failed") and not any(each.has_failed for each in items):
            item.has_failed = True
            fields["failure"] = item.failure(task, result, variables)
        if any(fields.values()) and (item.has_failed or len(items) <= MAX_ITEMS):
            emit("item", host=executor._host.name, place=task.get_path(), **fields)
        return result

    TaskExecutor._execute = execute_and_record
    ActionBase._find_needle = find_and_note
    ActionBase._transfer_file = note_and_transfer
