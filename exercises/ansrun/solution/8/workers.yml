- hosts: all
  gather_facts: false
  tasks:
    - name: first
      worker_info:

    - name: second
      worker_info:
