why: copy keeps the backup, the balancer asks for the page, and the rescue asks again before it puts the server back.
given:
  update.yml: |
    - hosts: web
      become: true
      gather_facts: false
      serial: 1
      tasks:
        - { command: "pool out {{ inventory_hostname }}", delegate_to: lb1 }
        - block:
            - copy: { src: "releases/{{ release }}.txt", dest: /var/www/html/shop.txt, mode: "0644", backup: true }
              register: installed
            - &health
              uri: { url: "http://{{ inventory_hostname }}:{{ http_port }}/shop.txt", return_content: true }
              delegate_to: lb1
              register: page
              failed_when: "page.content is not search('status: ok')"
            - &back { command: "pool in {{ inventory_hostname }}", delegate_to: lb1 }
          rescue:
            - copy: { src: "{{ installed.backup_file }}", dest: /var/www/html/shop.txt, remote_src: true }
            - *health
            - *back
            - fail:
