import re
from collections.abc import Callable

from ansible.errors import AnsibleFilterError


def slugify(value: object) -> str:
    if not isinstance(value, str):
        raise AnsibleFilterError(f"slugify needs a string, got {value!r}")
    return re.sub(r"[^a-z0-9]+", "-", value.lower()).strip("-")


def port_class(
    value: object, privileged_below: int = 1024, dynamic_from: int = 49152
) -> str:
    # bool is a subclass of int, and so are inventory numbers: refuse only bool.
    if isinstance(value, bool) or not isinstance(value, int):
        raise AnsibleFilterError(f"port_class needs an integer, got {value!r}")
    if value < privileged_below:
        return "system"
    if value >= dynamic_from:
        return "dynamic"
    return "user"


class FilterModule:
    def filters(self) -> dict[str, Callable[..., str]]:
        return {"slugify": slugify, "port_class": port_class}
