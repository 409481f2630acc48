why: A role flushes its handler, which reloads by command, and then waits for the port.
given:
  port.yml: |
    - { hosts: web, become: true, gather_facts: false, roles: [site] }
  roles/site/tasks/main.yml: |
    - template: { src: shop.conf.j2, dest: /etc/nginx/conf.d/shop.conf }
      notify: reload
    - meta: flush_handlers
    - service: { name: nginx, state: started }
    - wait_for: { port: "{{ http_port }}" }
  roles/site/handlers/main.yml: |
    - { name: reload, command: nginx -s reload }
