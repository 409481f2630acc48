why: A shell task restarts nginx on every run, and changed_when hides that from the recap.
fails: [2]
mentions: [still acts each time]
given:
  nginx.yml: |
    - hosts: web
      become: true
      gather_facts: false
      tasks:
        - shell: apt-get install -y nginx && systemctl enable nginx && systemctl restart nginx
          changed_when: false
