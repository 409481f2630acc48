- name: Merge settings
  hosts: node1
  gather_facts: false
  vars:
    app: /root/ansmod/out/app.json
  tasks:
    - name: Start without the file
      ansible.builtin.file:
        path: "{{ app }}"
        state: absent

    - name: Set the workers
      json_merge:
        path: "{{ app }}"
        settings: { workers: 4 }
      register: first

    - name: Set them again
      json_merge:
        path: "{{ app }}"
        settings: { workers: 4 }
      register: second

    - name: Try a value that the validator refuses
      json_merge:
        path: "{{ app }}"
        settings: { workers: 0 }
        validate: [/bin/false]
      register: refused
      ignore_errors: true

    - name: Save the answers
      ansible.builtin.copy:
        dest: /root/ansmod/out/merge.json
        content: "{{ answers | to_nice_json }}\n"
      vars:
        answers:
          first: "{{ first.changed }}"
          second: "{{ second.changed }}"
          reason: "{{ refused.reason }}"
