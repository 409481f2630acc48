- name: Classify the service ports
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Write ports.txt
      ansible.builtin.copy:
        dest: /root/ansplug/out/ports.txt
        content: |
          {% for h in groups['all'] | sort %}
          {{ h }} {{ hostvars[h].svc_port }} {{ hostvars[h].svc_port | port_class }}
          {% endfor %}
