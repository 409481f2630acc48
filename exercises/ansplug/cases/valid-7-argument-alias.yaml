why: The module also takes content under an alias, which the playbook uses.
edit:
  - path: library/lab_marker.py
    replace: '"type": "str",'
    with: '"type": "str", "aliases": ["text"],'
  - path: marker.yml
    replace: "content:"
    with: "text:"
