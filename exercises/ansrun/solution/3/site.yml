- hosts: all
  gather_facts: false
  vars:
    home: "/root/ansrun/work/{{ inventory_hostname }}"
  tasks:
    - name: prepare
      ansible.builtin.file:
        path: "{{ home }}/{{ item }}"
        state: directory
      loop: [data, logs]

    - name: write
      ansible.builtin.shell: echo {{ inventory_hostname }} > {{ home }}/data/id

    - name: collect
      ansible.builtin.fetch:
        src: "{{ home }}/data/id"
        dest: "/root/ansrun/out/fetched/{{ inventory_hostname }}"
        flat: true
