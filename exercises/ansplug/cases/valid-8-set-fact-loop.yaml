why: Rows are collected with set_fact, checked against a known row, sorted and joined.
given:
  report.yml: |
    - hosts: localhost
      gather_facts: false
      tasks:
        - set_fact:
            rows: "{{ rows | default([]) + [fields | join(' ')] }}"
          vars:
            v: "{{ hostvars[item] }}"
            fields:
              - "{{ item }}"
              - "{{ v.svc_name | slugify }}"
              - "{{ v.svc_port }}"
              - "{{ v.svc_port | labhub.site.port_class }}"
              - "{{ ['free', 'reserved'][(v.svc_port is reserved_port) | int] }}"
              - "{{ lookup('labregistry', v.group_names[0], wantlist=true) | first }}"
          with_inventory_hostnames: all
        - fail: { msg: The report is wrong }
          when: "'db1 main-db 5432 user free seoul-b' not in rows"
        - copy:
            dest: out/report.txt
            content: "{{ rows | sort | join('\n') }}"
