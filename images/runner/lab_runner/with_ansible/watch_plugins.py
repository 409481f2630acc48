"""Records calls of the learner's filters, tests, lookups and modules, and has their results altered."""

import functools
from collections import Counter
from collections.abc import Callable
from typing import Any

from ansible.plugins import AnsibleJinja2Plugin
from ansible.plugins.action import ActionBase
from ansible.plugins.loader import lookup_loader

from ..crashes import as_learner, reported
from ..events import emit
from . import alterations, failures

MAX_RECORDED_CALLS = 200
calls_made: Counter[tuple[str, str]] = Counter()


def names_of(plugin: Any) -> list[str]:
    """As it was called, and as it is registered. A collection's redirect makes the two differ."""
    called = plugin._load_name if "." in plugin._load_name else plugin.ansible_name
    if called.startswith("ansible_collections."):
        called = plugin.ansible_name
    return [name.removeprefix("ansible.legacy.") for name in (called, plugin.ansible_name)]


@reported
def watched(kind: str, plugin: Any, function: Any) -> Any:
    if plugin.ansible_name.startswith("ansible.builtin."):
        return function
    name, registered = names = names_of(plugin)
    first = 1 if getattr(function, "jinja_pass_arg", None) else 0

    def record(argument: object, **outcome: Any) -> None:
        calls_made[kind, name] += 1
        if calls_made[kind, name] <= MAX_RECORDED_CALLS:
            terms = alterations.terms_of(kind, argument)[:MAX_RECORDED_CALLS]
            inputs = [alterations.text_of(term)[:200] for term in terms]
            emit("call", type=kind, name=name, registered=registered, inputs=inputs, **outcome)

    @reported
    def call(*args: Any, **kwargs: Any) -> Any:
        argument = args[first] if len(args) > first else None
        try:
            result = as_learner(function, *args, **kwargs)
        except BaseException as error:
            record(argument, raised=failures.describe(error))
            raise
        record(argument, returned=result, returnedType=type(result).__name__)
        alteration = alterations.find(kind, names)
        return alterations.altered(alteration, argument, result) if alteration else result

    return functools.wraps(function)(call)


def watched_module(execute: Callable[..., Any]) -> Any:
    @reported
    def call(
        action: Any, module_name: Any = None, module_args: Any = None, *rest: Any, **options: Any
    ) -> Any:
        name = (module_name or action._task.action).removeprefix("ansible.legacy.")
        alteration = alterations.find("module", [name]) or {}
        change = alteration.get("always", {})
        arguments = action._task.args if module_args is None else module_args
        if argument := alteration.get("argument"):
            # Under an alias, it is whichever argument is no path.
            others = [key for key, value in arguments.items() if isinstance(value, str) and "/" not in value]
            keys = [argument] if argument in arguments else others
            arguments = {**arguments, **{key: alterations.changed(arguments[key], change) for key in keys}}
        host = action._task.delegate_to or (options.get("task_vars") or {}).get("inventory_hostname")
        emit("module", name=name, host=str(host), connection=action._connection.transport)
        result = execute(action, module_name, arguments, *rest, **options)
        fields = [field for field in alteration.get("results", []) if field in result]
        return {**result, **{field: alterations.changed(result[field], change) for field in fields}}

    return call


def install() -> None:
    get_lookup = lookup_loader.get

    @reported
    def get_watched_lookup(*args: Any, **kwargs: Any) -> Any:
        plugin = get_lookup(*args, **kwargs)
        if plugin is not None and not kwargs.get("class_only"):
            as_learner(setattr, plugin, "run", watched("lookup", plugin, as_learner(getattr, plugin, "run")))
        return plugin

    lookup_loader.get = get_watched_lookup
    AnsibleJinja2Plugin.j2_function = property(
        lambda plugin: watched(plugin.plugin_type, plugin, plugin._function)
    )
    ActionBase._execute_module = watched_module(ActionBase._execute_module)
