why: A failed check of known values would skip the write and go to a rescue that fails.
given:
  ports.yml: |
    - hosts: all
      gather_facts: false
      any_errors_fatal: true
      tasks:
        - block:
            - set_fact: { kind: "{{ svc_port | port_class }}" }
              failed_when: svc_port | port_class not in ['system', 'user', 'dynamic']
            - assert: { that: "443 | port_class == 'system'" }
            - copy:
                dest: /root/ansplug/out/ports.txt
                content: |
                  {% for h in ansible_play_hosts | sort %}
                  {{ h }} {{ hostvars[h].svc_port }} {{ hostvars[h].kind }}
                  {% endfor %}
              run_once: true
              delegate_to: localhost
          rescue:
            - fail: { msg: port_class is broken }
