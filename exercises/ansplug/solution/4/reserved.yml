- name: Mark the reserved ports
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Write reserved.txt
      ansible.builtin.copy:
        dest: /root/ansplug/out/reserved.txt
        content: |
          {% for h in groups['all'] | sort %}
          {{ h }} {{ hostvars[h].svc_port }} {{ 'reserved' if hostvars[h].svc_port is reserved_port else 'free' }}
          {% endfor %}
