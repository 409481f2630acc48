why: The documentation uses yes and no, and requires nothing.
edit:
  - path: library/dir_list.py
    replace: "required: true"
    with: "required: yes"
  - path: library/dir_list.py
    replace: "default: false"
    with: "default: no\n    required: no"
  - path: library/dir_list.py
    replace: "requirements:\n  - Python 3 on the target"
    with: "requirements: []"
run:
  - ansible-doc -t module -j dir_list > out/doc.json
