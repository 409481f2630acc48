why: The play gathers facts on all hosts, becomes root, and skips those outside web.
given:
  marker.yml: |
    - hosts: all
      become: true
      tasks:
        - lab_marker: path=/root/ansplug/out/{{ inventory_hostname }}.marker content={{ inventory_hostname }}
          when: "'web' in group_names and ansible_facts.system == 'Linux'"
