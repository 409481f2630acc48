#!/usr/bin/python
from ansible.module_utils.basic import AnsibleModule

MATCH, NO_MATCH = 0, 1


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "path": {"type": "path", "required": True},
            "text": {"type": "str", "required": True},
        },
        supports_check_mode=True,
    )
    grep = module.get_bin_path("grep", required=True)
    command = [grep, "-F", "--", module.params["text"], module.params["path"]]
    rc, stdout, stderr = module.run_command(command, expand_user_and_vars=False)
    if rc not in (MATCH, NO_MATCH):
        module.fail_json(msg="grep failed", rc=rc, stderr=stderr)
    module.exit_json(changed=False, found=rc == MATCH, stdout=stdout)


if __name__ == "__main__":
    main()
