why: The handler only prints, and an ordinary task reloads nginx after a change.
fails: [4]
mentions: [skipped all handlers, Look at the task "Reload nginx", not from a task]
edit:
  - path: port.yml
    replace: "      notify: Reload nginx\n\n  handlers:\n"
    with: "      register: site\n      notify: Say so\n\n"
  - path: port.yml
    replace: "state: reloaded\n"
    with: "state: reloaded\n      when: site is changed\n\n  handlers:\n    - { name: Say so, debug: { msg: done } }\n"
