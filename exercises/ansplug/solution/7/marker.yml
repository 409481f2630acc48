- name: Leave a marker on the web hosts
  hosts: web
  gather_facts: false
  tasks:
    - name: Write the marker
      lab_marker:
        path: "/root/ansplug/out/{{ inventory_hostname }}.marker"
        content: "{{ inventory_hostname }}\n"
