why: A shell loop waits, copy makes the flag, and the flag has a default.
given:
  race.yml: |
    - hosts: all:!node3
      gather_facts: no
      vars: { flag: /tmp/flag }
      tasks:
        - name: wait
          shell: timeout 8 sh -c 'until test -e {{ flag }}; do sleep 0.2; done'
          when: inventory_hostname != 'node2'
          ignore_errors: yes
        - name: middle
          ping:
        - name: signal
          copy: { dest: "{{ flag }}", content: go }
          when: inventory_hostname != 'node1'
