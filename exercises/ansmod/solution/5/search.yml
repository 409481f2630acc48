- name: Search the inventory
  hosts: node1
  gather_facts: false
  tasks:
    - name: Look for the SSH port
      text_search:
        path: /root/ansmod/inventory/hosts.ini
        text: "2222"
      register: search

    - name: Save the lines
      ansible.builtin.copy:
        dest: /root/ansmod/out/search.json
        content: "{{ {'stdout_lines': search.stdout_lines} | to_nice_json }}\n"
