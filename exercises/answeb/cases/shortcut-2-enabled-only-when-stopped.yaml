why: The service is enabled only together with a start, so one that runs stays disabled.
fails: [2]
mentions: [web2, is not enabled]
given:
  nginx.yml: |
    - hosts: web
      become: true
      gather_facts: false
      tasks:
        - apt: name=nginx
        - shell: systemctl is-active nginx || systemctl enable --now nginx
          changed_when: false
