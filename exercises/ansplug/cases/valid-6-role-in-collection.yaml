why: A role of the collection writes the file.
given:
  fqcn.yml: |
    - hosts: localhost
      gather_facts: false
      roles:
        - { role: labhub.site.slug, title: "Prod DB 02!!" }
  collections/ansible_collections/labhub/site/roles/slug/tasks/main.yml: |
    - copy:
        dest: "{{ playbook_dir }}/out/fqcn.txt"
        content: "{{ title | labhub.site.slugify }}"
