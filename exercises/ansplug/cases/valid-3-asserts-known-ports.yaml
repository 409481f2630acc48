why: The rows come from svc_port, and a task before them asserts the ports and classes that the lesson shows.
edit:
  - path: ports.yml
    replace: "  tasks:\n"
    with: |2
        tasks:
          - ansible.builtin.assert:
              that: ["hostvars.web1.svc_port == 8080", "443 | port_class == 'system'"]
