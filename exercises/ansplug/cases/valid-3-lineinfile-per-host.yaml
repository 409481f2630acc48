why: Each host adds its own line over SSH, one host at a time in name order.
given:
  ports.yml: |
    - hosts: all
      gather_facts: false
      order: sorted
      serial: 1
      tasks:
        - lineinfile:
            path: /root/ansplug/out/ports.txt
            create: true
            regexp: "^{{ inventory_hostname }} "
            line: "{{ inventory_hostname }} {{ svc_port }} {{ svc_port | port_class(1024, dynamic_from=49152) }}"
