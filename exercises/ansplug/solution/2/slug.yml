- name: Slug of a sample name
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Write slug.txt
      ansible.builtin.copy:
        dest: /root/ansplug/out/slug.txt
        content: "{{ 'Web Server 01!!' | slugify }}\n"
