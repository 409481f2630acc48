- name: Describe a service
  hosts: node1
  gather_facts: false
  tasks:
    - name: Have the arguments checked and completed
      svc_spec:
        unit: api
        port: "9000"
        token: not-a-real-secret
      register: service

    - name: Save the answer
      ansible.builtin.copy:
        dest: /root/ansmod/out/spec.json
        content: "{{ {'spec': service.spec} | to_nice_json }}\n"
