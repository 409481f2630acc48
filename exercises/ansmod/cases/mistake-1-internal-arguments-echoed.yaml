why: json_echo returns Ansible's own arguments too, which Ansible hides from its output.
fails: [1]
mentions: ["exactly the keys that start with _ansible_"]
edit:
  - path: library/json_echo.py
    replace: "\"received\": received"
    with: "\"received\": arguments"
