- name: Update the shop, one server at a time
  hosts: web
  become: true
  gather_facts: false
  serial: 1
  tasks:
    - name: Look for a previous release
      ansible.builtin.stat:
        path: /var/www/html/shop.txt
      register: previous

    - name: Keep a copy of it, where visitors cannot fetch it
      ansible.builtin.copy:
        src: /var/www/html/shop.txt
        dest: /var/backups/shop.txt
        remote_src: true
        mode: "0644"
      when: previous.stat.exists

    - name: Take the server out of the pool
      ansible.builtin.command: pool out {{ inventory_hostname }}
      delegate_to: lb1

    - name: Try the release
      block:
        - name: Install the release
          ansible.builtin.copy:
            src: releases/{{ release }}.txt
            dest: /var/www/html/shop.txt
            mode: "0644"

        - name: Check the server's health
          ansible.builtin.uri:
            url: http://localhost:{{ http_port }}/shop.txt
            return_content: true
          register: page
          failed_when: "'status: ok' not in page.content"
      rescue:
        - name: Bring the previous release back
          ansible.builtin.copy:
            src: /var/backups/shop.txt
            dest: /var/www/html/shop.txt
            remote_src: true
            mode: "0644"
          when: previous.stat.exists

        - name: Remove a broken first release
          ansible.builtin.file:
            path: /var/www/html/shop.txt
            state: absent
          when: not previous.stat.exists

        - name: Stop the update
          ansible.builtin.fail:
            msg: Release {{ release }} failed on {{ inventory_hostname }}.
      always:
        - name: Put the server back in the pool
          ansible.builtin.command: pool in {{ inventory_hostname }}
          delegate_to: lb1
