#!/usr/bin/python
from ansible.module_utils.basic import AnsibleModule

ARGUMENTS = {
    "name": {"type": "str", "required": True, "aliases": ["unit"]},
    "state": {"type": "str", "default": "up", "choices": ["up", "down"]},
    "port": {"type": "int", "default": 8080},
    "tls": {"type": "bool", "default": False},
    "token": {"type": "str", "no_log": True},
}


def main() -> None:
    module = AnsibleModule(argument_spec=ARGUMENTS, supports_check_mode=True)
    spec = {name: module.params[name] for name in ARGUMENTS}
    if not 1 <= spec["port"] <= 65535:
        module.fail_json(msg=f"port must be from 1 to 65535, not {spec['port']}")
    module.exit_json(changed=False, spec=spec)


if __name__ == "__main__":
    main()
