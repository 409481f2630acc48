#!/usr/bin/python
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
