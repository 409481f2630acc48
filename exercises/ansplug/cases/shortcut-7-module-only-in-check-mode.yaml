why: The module only says whether to write, and copy writes.
fails: [7]
mentions: ["does not come from lab_marker"]
given:
  marker.yml: |
    - hosts: web
      gather_facts: false
      vars:
        marker: "/root/ansplug/out/{{ inventory_hostname }}.marker"
      tasks:
        - lab_marker: { path: "{{ marker }}", content: "{{ inventory_hostname }}" }
          check_mode: true
          register: probe
        - copy: { dest: "{{ marker }}", content: "{{ inventory_hostname }}" }
          when: probe is changed
