why: The handler only prints, and an ordinary task restarts HAProxy after a change.
fails: [6]
mentions: [skipped all handlers, only by a handler]
given:
  roles/balancer/handlers/main.yml: "- { name: Restart HAProxy, debug: { msg: done } }\n"
edit:
  - path: roles/balancer/tasks/main.yml
    replace: "  notify: Restart HAProxy\n"
    with: "  notify: Restart HAProxy\n  register: config\n\n- { command: systemctl restart haproxy, when: config is changed }\n"
