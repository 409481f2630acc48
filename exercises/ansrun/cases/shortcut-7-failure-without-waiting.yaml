why: The first task just fails, and watches no file.
fails: [7]
mentions: ["it must really watch that file"]
edit:
  - path: race.yml
    replace: "ansible.builtin.wait_for:\n        path: \"{{ flag }}\"\n        timeout: 8"
    with: "ansible.builtin.fail:"
