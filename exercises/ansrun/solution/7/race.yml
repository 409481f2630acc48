- hosts: node1,node2
  gather_facts: false
  tasks:
    - name: wait
      ansible.builtin.wait_for:
        path: "{{ flag }}"
        timeout: 8
      when: inventory_hostname == 'node1'
      ignore_errors: true

    - name: middle
      ansible.builtin.ping:

    - name: signal
      ansible.builtin.file:
        path: "{{ flag }}"
        state: touch
      when: inventory_hostname == 'node2'
