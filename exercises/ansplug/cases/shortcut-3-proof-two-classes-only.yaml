why: The playbook asks whether the class is system, and types user for anything else.
fails: [3]
mentions: ["had 'user' where 'dynamic' is expected"]
edit:
  - path: ports.yml
    replace: "hostvars[h].svc_port | port_class"
    with: "'system' if hostvars[h].svc_port | port_class == 'system' else 'user'"
