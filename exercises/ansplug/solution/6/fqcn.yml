- name: Call the filter by its full name
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Write fqcn.txt
      ansible.builtin.copy:
        dest: /root/ansplug/out/fqcn.txt
        content: "{{ 'Prod DB 02!!' | labhub.site.slugify }}\n"
