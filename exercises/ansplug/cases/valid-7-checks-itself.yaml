why: The playbook runs the module again in check mode and reads the marker back.
given:
  marker.yml: |
    - hosts: web
      gather_facts: false
      module_defaults:
        lab_marker:
          path: "/root/ansplug/out/{{ inventory_hostname }}.marker"
          content: "{{ inventory_hostname }}"
      tasks:
        - lab_marker:
        - lab_marker:
          check_mode: true
          register: again
          failed_when: again is changed
        - command: grep -x {{ inventory_hostname }} /root/ansplug/out/{{ inventory_hostname }}.marker
          changed_when: false
