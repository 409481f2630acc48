- name: Region of each group
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Write regions.txt
      ansible.builtin.copy:
        dest: /root/ansplug/out/regions.txt
        content: |
          {% for g in ['db', 'edge', 'web'] %}
          {{ g }} {{ lookup('labregistry', g) }}
          {% endfor %}
