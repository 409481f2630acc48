"""Records calls of the learner's filters, tests, lookups and modules, and alters their results."""

import functools
import itertools
from collections.abc import Callable, Mapping
from typing import Any

from ansible.plugins import AnsibleJinja2Plugin
from ansible.plugins.action import ActionBase
from ansible.plugins.loader import lookup_loader

from ..events import emit
from . import failures

MAX_RECORDED_CALLS = 200
calls_made = itertools.count()
Alteration = dict[str, Any]


def mark(value: Any, tag: str) -> Any:
    """Negate each boolean, add 1 to each number, and append `tag` to each text, ahead of its line end."""
    if isinstance(value, (int, float)):
        return not value if isinstance(value, bool) else value + 1
    if isinstance(value, str):
        text = value.rstrip()
        return f"{text}{tag}{value[len(text) :]}"
    if isinstance(value, Mapping):
        return {key: mark(item, tag) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [mark(item, tag) for item in value]
    return value


def find(alterations: list[Alteration], kind: str, name: str) -> Alteration | None:
    """A short name covers the plugin in any collection; a full name only that one."""
    names = (name, name.rpartition(".")[2])
    return next((each for each in alterations if each["type"] == kind and each["name"] in names), None)


def covers(alteration: Alteration, value: object) -> bool:
    inputs = [text.lower() for text in alteration.get("inputs", [])]
    return not inputs or str(value).strip().lower() in inputs


def watched(kind: str, plugin: Any, function: Any, alterations: list[Alteration]) -> Any:
    if plugin.ansible_name.startswith("ansible.builtin."):
        return function
    name = plugin.ansible_name.removeprefix("ansible.legacy.")
    alteration = find(alterations, kind, name)
    first = 1 if getattr(function, "jinja_pass_arg", None) else 0

    def record(args: tuple[Any, ...], **outcome: Any) -> None:
        if next(calls_made) < MAX_RECORDED_CALLS:
            emit("call", type=kind, name=name, input=str(args[first])[:200], **outcome)

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            result = function(*args, **kwargs)
        except BaseException as error:
            record(args, raised=failures.describe(error))
            raise
        record(args, returned=result, returnedType=type(result).__name__)
        if not alteration or not covers(alteration, args[first]):
            return result
        return mark(bool(result) if kind == "test" else result, alteration["tag"])

    return call


def watched_module(execute: Callable[..., Any], alterations: list[Alteration]) -> Any:
    def call(
        action: Any, module_name: Any = None, module_args: Any = None, *rest: Any, **options: Any
    ) -> Any:
        name = (module_name or action._task.action).removeprefix("ansible.legacy.")
        alteration = find(alterations, "module", name) or {}
        arguments = action._task.args if module_args is None else module_args
        if argument := alteration.get("argument"):
            # Under an alias, it is whichever argument is no path.
            others = [key for key, value in arguments.items() if isinstance(value, str) and "/" not in value]
            keys = [argument] if argument in arguments else others
            arguments = {**arguments, **{key: mark(arguments[key], alteration["tag"]) for key in keys}}
        host = action._task.delegate_to or (options.get("task_vars") or {}).get("inventory_hostname")
        emit("module", name=name, host=str(host), connection=action._connection.transport)
        result = execute(action, module_name, arguments, *rest, **options)
        fields = [field for field in alteration.get("results", []) if field in result]
        return {**result, **{field: mark(result[field], alteration["tag"]) for field in fields}}

    return call


def install(alterations: list[Alteration]) -> None:
    get_lookup = lookup_loader.get

    def get_watched_lookup(*args: Any, **kwargs: Any) -> Any:
        plugin = get_lookup(*args, **kwargs)
        if plugin is not None and not kwargs.get("class_only"):
            plugin.run = watched("lookup", plugin, plugin.run, alterations)
        return plugin

    lookup_loader.get = get_watched_lookup
    AnsibleJinja2Plugin.j2_function = property(
        lambda plugin: watched(plugin.plugin_type, plugin, plugin._function, alterations)
    )
    ActionBase._execute_module = watched_module(ActionBase._execute_module, alterations)
