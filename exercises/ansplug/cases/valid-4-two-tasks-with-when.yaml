why: One task adds the reserved hosts and another the free ones, which is name order for this inventory.
given:
  reserved.yml: |
    - hosts: localhost
      gather_facts: false
      tasks:
        - lineinfile: { path: out/reserved.txt, create: true, line: "{{ item }} {{ hostvars[item].svc_port }} reserved" }
          loop: "{{ groups.all | sort }}"
          when: hostvars[item].svc_port is reserved_port
        - lineinfile: { path: out/reserved.txt, create: true, line: "{{ item }} {{ hostvars[item].svc_port }} free" }
          loop: "{{ groups.all | sort }}"
          when: hostvars[item].svc_port is not reserved_port
