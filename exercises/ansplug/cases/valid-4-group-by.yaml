why: The test sorts the hosts into a group, and a second play writes the file from it.
given:
  reserved.yml: |
    - hosts: all
      gather_facts: false
      tasks:
        - group_by: { key: low }
          when: svc_port is reserved_port
    - hosts: localhost
      gather_facts: false
      tasks:
        - copy:
            dest: out/reserved.txt
            content: |
              {% for h in groups.all | sort %}
              {{ h }} {{ hostvars[h].svc_port }} {{ (h in groups.low) | ternary('reserved', 'free') }}
              {% endfor %}
