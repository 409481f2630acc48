why: The playbook provokes the filter error in a block, and writes only once it has been rescued.
given:
  slug.yml: |
    - hosts: localhost
      gather_facts: false
      tasks:
        - block:
            - debug: { msg: "{{ 42 | slugify }}" }
          rescue:
            - set_fact: { refused: true }
        - copy:
            dest: out/slug.txt
            content: "{{ ['Web Server 01!!'] | map('ansible.legacy.slugify') | first }}"
          when: refused | default(false)
