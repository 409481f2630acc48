why: An included task file calls the lookup as a with_ loop.
given:
  regions.yml: |
    - hosts: localhost
      gather_facts: false
      tasks:
        - include_tasks: tasks/region.yml
          loop: "{{ groups | difference(['all', 'ungrouped']) | sort }}"
          loop_control: { loop_var: group }
  tasks/region.yml: |
    - lineinfile:
        path: "{{ playbook_dir }}/out/regions.txt"
        create: true
        line: "{{ group }} {{ item }}"
      with_labregistry: "{{ group }}"
