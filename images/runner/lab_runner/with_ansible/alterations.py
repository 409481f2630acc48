"""Alters the results of the learner's plugins, as the request says."""

import hashlib
from collections.abc import Mapping
from typing import Any

from ..crashes import as_learner

Alteration = dict[str, Any]
Change = dict[str, Any]

# A preview puts others here for a moment.
active: list[Alteration] = []


def find(kind: str, names: list[str]) -> Alteration | None:
    """A short name covers the plugin in any collection; a full name only that one."""
    known = [*names, *(name.rpartition(".")[2] for name in names)]
    return next((each for each in active if each["type"] == kind and each["name"] in known), None)


def changed(value: Any, change: Change) -> Any:
    """With a tag: negate a boolean, add 1 to a number, and append the tag to text, ahead of its line end.

    With a shift: replace one of the values with the one that many places on.
    """
    if isinstance(value, Mapping):
        return {key: changed(item, change) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [changed(item, change) for item in value]
    if isinstance(value, str):
        text = value.rstrip()
        return f"{changed_text(text, change)}{value[len(text) :]}"
    if isinstance(value, (int, float)) and "tag" in change:
        return not value if isinstance(value, bool) else value + 1
    return value


def changed_text(text: str, change: Change) -> str:
    if "tag" in change:
        return f"{text}{change['tag']}"
    values: list[str] = change["values"]
    return values[(values.index(text) + int(change["shift"])) % len(values)] if text in values else text


def text_of(value: object) -> str:
    """443, 443.0 and "443" are one input."""
    return as_learner(str, int(value) if isinstance(value, float) and value.is_integer() else value)


def terms_of(kind: str, argument: Any) -> list[Any]:
    """The inputs of one call: a lookup takes several, and may be given them as one list."""
    if kind != "lookup" or not isinstance(argument, (list, tuple)):
        return [argument]
    return [term for item in argument for term in (item if isinstance(item, list) else [item])]


def change_for(alteration: Alteration, *forms: object) -> Change | None:
    for form in forms:
        digest = hashlib.sha256(text_of(form).strip().lower().encode(errors="replace")).hexdigest()
        if digest in alteration["byInput"]:
            return dict(alteration["byInput"][digest])
    return alteration.get("always")


def altered(alteration: Alteration, argument: Any, result: Any) -> Any:
    def outcome(term: object, value: Any) -> Any:
        change = change_for(alteration, term, argument)
        if change is None:
            return value
        return not as_learner(bool, value) if kind == "test" else changed(value, change)

    kind = alteration["type"]
    terms = terms_of(kind, argument)
    if kind == "lookup" and isinstance(result, list) and len(result) == len(terms):
        return list(map(outcome, terms, result))
    return outcome(terms[0] if terms else argument, result)
