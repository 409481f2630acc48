- name: Find the family of each fixture
  hosts: node1
  gather_facts: false
  vars:
    fixtures: [ubuntu22, ubuntu24, rocky9, amazon2, amazon2023, unknown]
  tasks:
    - name: Profile each fixture
      os_profile:
      environment:
        UNIXCONFDIR: /root/ansmod/os/{{ item }}
      loop: "{{ fixtures }}"
      register: profiles

    - name: Save the answers
      ansible.builtin.copy:
        dest: /root/ansmod/out/family.json
        content: "{{ answers | to_nice_json }}\n"
      vars:
        answers: "{{ profiles.results | items2dict('item', 'family') }}"
