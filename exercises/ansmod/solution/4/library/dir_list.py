#!/usr/bin/python
import os

from ansible.module_utils.basic import AnsibleModule

DOCUMENTATION = r"""
module: dir_list
short_description: List the names in a directory
description:
  - Lists files, directories and dotfiles, and never follows a symbolic link.
  - Changes nothing, and fails unless O(path) is a directory.
requirements:
  - Python 3 on the target
options:
  path:
    description: The directory to list.
    type: path
    required: true
  recurse:
    description: Whether to list the directories below it too.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: List every log
  dir_list:
    path: /var/log
    recurse: true
  register: logs
"""

RETURN = r"""
entries:
  description: The sorted names, relative to O(path).
  returned: success
  type: list
  elements: str
  sample: [apt, apt/history.log]
"""


def names_below(top: str) -> list[str]:
    return [
        os.path.relpath(os.path.join(folder, name), top)
        for folder, folders, files in os.walk(top)
        for name in folders + files
    ]


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "path": {"type": "path", "required": True},
            "recurse": {"type": "bool", "default": False},
        },
        supports_check_mode=True,
    )
    path: str = module.params["path"]
    if not os.path.isdir(path):
        module.fail_json(msg=f"{path} is not a directory")
    names = names_below(path) if module.params["recurse"] else os.listdir(path)
    module.exit_json(changed=False, entries=sorted(names))


if __name__ == "__main__":
    main()
