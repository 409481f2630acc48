- name: Use two bare modules
  hosts: node1
  gather_facts: false
  tasks:
    - name: Start without the flag
      ansible.builtin.file:
        path: /root/ansmod/out/flag
        state: absent

    - name: Create the flag
      sh_flag:
        path: /root/ansmod/out/flag
      register: first

    - name: Create it again
      sh_flag:
        path: /root/ansmod/out/flag
      register: second

    - name: Echo a list
      json_echo:
        ports: [80, 443]
      register: echo

    - name: Save the answers
      ansible.builtin.copy:
        dest: /root/ansmod/out/raw.json
        content: "{{ answers | to_nice_json }}\n"
      vars:
        answers:
          first: "{{ first.changed }}"
          second: "{{ second.changed }}"
          received: "{{ echo.received }}"
