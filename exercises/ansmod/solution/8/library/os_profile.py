#!/usr/bin/python
from __future__ import annotations

from ansible.module_utils.basic import AnsibleModule
from ansible.module_utils.common.sys_info import (
    get_distribution,
    get_distribution_version,
    get_platform_subclass,
)
from ansible.module_utils.compat.version import LooseVersion


class Strategy:
    name = "unsupported"


class SourcesList(Strategy):
    name = "list"


class Deb822(Strategy):
    name = "deb822"


class Yum(Strategy):
    name = "yum"


class Dnf(Strategy):
    name = "dnf"


class Profile:
    platform = "Generic"
    distribution: str | None = None
    family = "generic"
    older: type[Strategy] = Strategy
    newer: type[Strategy] = Strategy
    newer_from: str | None = None

    def strategy_for(self, version: str) -> Strategy:
        if not version or not self.newer_from:
            return Strategy()
        is_newer = LooseVersion(version) >= LooseVersion(self.newer_from)
        return self.newer() if is_newer else self.older()


class Darwin(Profile):
    platform = "Darwin"
    family = "darwin"


class Linux(Profile):
    platform = "Linux"
    family = "linux"


class Debian(Linux):
    distribution = "Debian"
    family = "debian"
    older = SourcesList
    newer = Deb822
    newer_from = "13"


class Ubuntu(Debian):
    distribution = "Ubuntu"
    newer_from = "24.04"


class Rocky(Linux):
    distribution = "Rocky"
    family = "redhat"
    older = Yum
    newer = Dnf
    newer_from = "8"


class Amazon(Rocky):
    distribution = "Amazon"
    newer_from = "2023"


def main() -> None:
    module = AnsibleModule(argument_spec={}, supports_check_mode=True)
    profile = get_platform_subclass(Profile)()
    version = get_distribution_version()
    module.exit_json(
        changed=False,
        distribution=get_distribution(),
        family=profile.family,
        version=version,
        strategy=profile.strategy_for(version).name,
    )


if __name__ == "__main__":
    main()
