import re
from collections.abc import Callable

from ansible.errors import AnsibleFilterError


def slugify(value: object) -> str:
    if not isinstance(value, str):
        raise AnsibleFilterError(f"slugify needs a string, got {value!r}")
    return re.sub(r"[^a-z0-9]+", "-", value.lower()).strip("-")


class FilterModule:
    def filters(self) -> dict[str, Callable[..., str]]:
        return {"slugify": slugify}
