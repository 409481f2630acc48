import os

from ansible.module_utils.basic import AnsibleModule


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "path": {"type": "path", "required": True},
            "content": {"type": "str", "required": True},
        },
        supports_check_mode=True,
    )
    path: str = module.params["path"]
    wanted: bytes = module.params["content"].encode("utf-8")
    current: bytes | None = None
    if os.path.exists(path):
        with open(path, "rb") as handle:
            current = handle.read()
    changed = current != wanted
    if changed and not module.check_mode:
        with open(path, "wb") as handle:
            handle.write(wanted)
    module.exit_json(changed=changed, path=path)


if __name__ == "__main__":
    main()
