why: The playbook compares port_class with each class name, and records the one that matches.
given:
  ports.yml: |
    - hosts: all
      gather_facts: false
      tasks:
        - set_fact: { kind: "{{ item }}" }
          loop: [system, user, dynamic]
          when: svc_port | port_class == item
        - copy:
            dest: /root/ansplug/out/ports.txt
            content: |
              {% for h in ansible_play_hosts_all | sort %}
              {{ h }} {{ hostvars[h].svc_port }} {{ hostvars[h].kind }}
              {% endfor %}
          run_once: true
