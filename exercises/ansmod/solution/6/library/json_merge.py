#!/usr/bin/python
import json
import os
import tempfile
from typing import Any

from ansible.module_utils.basic import AnsibleModule


def read_object(module: AnsibleModule, path: str) -> dict[str, Any]:
    try:
        with open(path, encoding="utf-8") as handle:
            data = json.load(handle)
    except (OSError, ValueError) as error:
        module.fail_json(msg=f"cannot read {path}: {error}", reason="unreadable")
    if not isinstance(data, dict):
        module.fail_json(msg=f"{path} holds no JSON object", reason="unreadable")
    return dict(data)


def validate(module: AnsibleModule, candidate: str) -> None:
    if not module.params["validate"]:
        return
    command = [*module.params["validate"], candidate]
    rc, _, stderr = module.run_command(command, expand_user_and_vars=False)
    if rc != 0:
        module.fail_json(msg="validation failed", reason="rejected", stderr=stderr)


def install(module: AnsibleModule, path: str, data: dict[str, Any]) -> None:
    descriptor, candidate = tempfile.mkstemp(dir=os.path.dirname(path))
    module.add_cleanup_file(candidate)
    with open(descriptor, "w", encoding="utf-8") as handle:
        handle.write(json.dumps(data, indent=2) + "\n")
    validate(module, candidate)
    module.atomic_move(candidate, path)


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "path": {"type": "path", "required": True},
            "settings": {"type": "dict", "required": True},
            "validate": {"type": "list", "elements": "str"},
        },
        supports_check_mode=True,
    )
    path = os.path.abspath(module.params["path"])
    if not os.path.isdir(os.path.dirname(path)):
        module.fail_json(msg=f"{path} has no parent directory", reason="no_parent")
    current = read_object(module, path) if os.path.exists(path) else None
    merged = {**(current or {}), **module.params["settings"]}
    changed = merged != current
    if changed and not module.check_mode:
        install(module, path, merged)
    module.exit_json(changed=changed)


if __name__ == "__main__":
    main()
