why: The filter is called in group_vars, and the playbook only reads the variable.
edit:
  - path: ports.yml
    replace: "hostvars[h].svc_port | port_class"
    with: "hostvars[h].svc_class"
given:
  group_vars/all.yml: "svc_class: \"{{ svc_port | port_class }}\"\n"
