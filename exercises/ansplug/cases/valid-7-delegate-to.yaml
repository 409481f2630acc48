why: A play on localhost delegates the module to each web host.
given:
  marker.yml: |
    - hosts: localhost
      gather_facts: false
      tasks:
        - ansible.legacy.lab_marker:
            path: "/root/ansplug/out/{{ item }}.marker"
            content: "{{ item }}"
          delegate_to: "{{ item }}"
          loop: "{{ groups.web }}"
