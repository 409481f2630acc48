import json

from ansible.errors import AnsibleError
from ansible.plugins.lookup import LookupBase

DEFAULT_REGISTRY = "/root/ansplug/registry.json"


class LookupModule(LookupBase):
    def run(
        self,
        terms: list[str],
        variables: dict[str, object] | None = None,
        **kwargs: str,
    ) -> list[object]:
        path = kwargs.get("registry", DEFAULT_REGISTRY)
        try:
            with open(path, encoding="utf-8") as handle:
                table = json.load(handle)
        except (OSError, ValueError) as exc:
            raise AnsibleError(f"cannot read registry {path}: {exc}") from exc
        found = []
        for key in terms:
            if key not in table:
                raise AnsibleError(f"no key {key} in {path}")
            found.append(table[key])
        return found
