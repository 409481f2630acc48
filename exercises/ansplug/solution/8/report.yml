- name: Service report
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Write report.txt
      ansible.builtin.copy:
        dest: /root/ansplug/out/report.txt
        content: |
          {% for h in groups['all'] | sort %}
          {% set v = hostvars[h] %}
          {{ h }} {{ v.svc_name | slugify }} {{ v.svc_port }} {{ v.svc_port | port_class }} {{ 'reserved' if v.svc_port is reserved_port else 'free' }} {{ lookup('labregistry', v.group_names[0]) }}
          {% endfor %}
