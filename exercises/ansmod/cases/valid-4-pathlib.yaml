why: The tree is listed with pathlib, and the arguments name the folder by a relative path.
edit:
  - path: library/dir_list.py
    replace: "import os\n"
    with: "import os\nfrom pathlib import Path\n"
  - path: library/dir_list.py
    replace: "names_below(path) if"
    with: "[str(each.relative_to(path)) for each in Path(path).rglob(\"*\")] if"
given:
  args/dir_list.json: |
    {"ANSIBLE_MODULE_ARGS": {"path": "inventory/", "recurse": true}}
run:
  - python3 library/dir_list.py args/dir_list.json > out/direct.json
