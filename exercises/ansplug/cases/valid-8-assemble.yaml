why: Each host writes a fragment, and assemble joins them.
given:
  report.yml: |
    - hosts: all
      gather_facts: false
      tasks:
        - file: { path: /root/ansplug/out/rows, state: directory }
          run_once: true
        - copy:
            dest: "/root/ansplug/out/rows/{{ inventory_hostname }}"
            content: >
              {{ inventory_hostname }} {{ svc_name | slugify }} {{ svc_port }} {{ svc_port | port_class }}
              {{ 'reserved' if svc_port is reserved_port else 'free' }} {{ q('labregistry', group_names | first)[0] }}
        - assemble: { src: /root/ansplug/out/rows, dest: /root/ansplug/out/report.txt }
          run_once: true
run:
  - ansible-playbook report.yml
