why: A role computes the slug with a filter block, and its handler writes the file.
given:
  slug.yml: |
    - hosts: localhost
      roles: [slug]
  roles/slug/tasks/main.yml: |
    - set_fact:
        slug: "{% filter slugify %}Web Server 01!!{% endfilter %}"
      changed_when: true
      notify: write
  roles/slug/handlers/main.yml: |
    - name: write
      shell: echo {{ slug | quote }} > {{ playbook_dir }}/out/slug.txt
