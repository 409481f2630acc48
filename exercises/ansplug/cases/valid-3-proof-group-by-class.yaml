why: Hosts are grouped by class, and the playbook counts on the two groups that this inventory fills.
given:
  ports.yml: |
    - hosts: all
      gather_facts: false
      tasks:
        - group_by: { key: "{{ svc_port | string | int | port_class }}" }
    - hosts: localhost
      gather_facts: false
      tasks:
        - copy:
            dest: out/ports.txt
            content: |
              {% for h in groups.all | sort %}
              {{ h }} {{ hostvars[h].svc_port }} {{ 'system' if h in groups.system else 'user' if h in groups.user else 'dynamic' }}
              {% endfor %}
