why: The playbook checks the known value through the validate option of copy.
edit:
  - path: slug.yml
    replace: "        content:"
    with: "        validate: grep -qx web-server-01 %s\n        content:"
