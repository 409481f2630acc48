#!/usr/bin/python
from __future__ import annotations

from ansible.module_utils.basic import AnsibleModule
from ansible.module_utils.common.sys_info import get_distribution, get_platform_subclass


class Profile:
    platform = "Generic"
    distribution: str | None = None
    family = "generic"


class Darwin(Profile):
    platform = "Darwin"
    family = "darwin"


class Linux(Profile):
    platform = "Linux"
    family = "linux"


class Debian(Linux):
    distribution = "Debian"
    family = "debian"


class Ubuntu(Debian):
    distribution = "Ubuntu"


class Rocky(Linux):
    distribution = "Rocky"
    family = "redhat"


class Amazon(Rocky):
    distribution = "Amazon"


def main() -> None:
    module = AnsibleModule(argument_spec={}, supports_check_mode=True)
    profile = get_platform_subclass(Profile)()
    module.exit_json(
        changed=False,
        distribution=get_distribution(),
        family=profile.family,
    )


if __name__ == "__main__":
    main()
