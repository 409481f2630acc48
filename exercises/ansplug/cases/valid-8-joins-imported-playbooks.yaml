why: The report runs the earlier playbooks again and joins the tables that they make.
given:
  report.yml: |
    - import_playbook: ports.yml
    - import_playbook: reserved.yml
    - hosts: localhost
      gather_facts: false
      tasks:
        - copy:
            dest: out/report.txt
            content: |
              {% for port, flag in lookup('file', 'out/ports.txt').splitlines() | zip(lookup('file', 'out/reserved.txt').splitlines()) %}
              {% set h, number, class = port.split() %}
              {{ h }} {{ hostvars[h].svc_name | slugify }} {{ number }} {{ class }} {{ flag.split()[2] }} {{ lookup('labregistry', hostvars[h].group_names[0]) }}
              {% endfor %}
