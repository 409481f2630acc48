1:
  config:
    - |
      In `/root/answeb`, see which settings Ansible really read:

      ```sh
      ansible-config dump --only-changed
      ```
    - |
      In `ansible.cfg`, put this line right below `[defaults]`. At the end of
      the file it would belong to `[ssh_connection]`, and do nothing.

      ```ini
      inventory = inventory.ini
      ```
  inventory:
    - |
      `ansible-inventory --graph` shows what Ansible read. There should be two
      groups, `web` and `lb`, and three hosts.
    - |
      `inventory.ini` starts like this. Add the group `lb` in the same way.

      ```ini
      [web]
      web1
      web2
      ```
  ping:
    - |
      Run `ansible all -m ping` and read the answers. The inventory needs only
      the names: remove any address, user or connection that you added.
    - |
      Once all three hosts say `pong`, save their answers:

      ```sh
      ansible all -m ping > out/ping.txt
      ```
  file:
    - |
      Look at `out/id.txt`. It should show `uid=0(root)` twice. Which option
      makes an ad hoc command run as root?
    - |
      ```sh
      ansible web -m command -a id --become > out/id.txt
      ```
2:
  - |
    Run `ansible-playbook nginx.yml` yourself, and read the first error. If it
    works for you and not for the grader, your machines have something that
    the playbook does not make: try again after `lab machines reset`.
  - |
    You need one play, with `hosts: web` and `become: true`, and two tasks: one
    for the package and one for the service. Debian starts nginx when it is
    installed, but only your second task starts it after it has been stopped.
  - |
    The first task calls `apt` with `name: nginx` and `state: present`. This is
    the second:

    ```yaml
        - name: Keep nginx running
          ansible.builtin.service:
            name: nginx
            state: started
            enabled: true
    ```
3:
  - |
    See which variables a host has with `ansible-inventory --host web1`. If one
    is missing, check the names of the files: `group_vars/web.yml`,
    `host_vars/web1.yml` and `host_vars/web2.yml`. They hold lines such as
    `rack: A1`, with a colon.
  - |
    The playbook has two tasks: `file` for the folder, then `template` for the
    page. The template has four gaps: the title, the host's name, the rack and
    the version. Facts exist only if the play does not turn `gather_facts` off.
  - |
    This is `templates/index.html.j2`. Install it with `template`, not with
    `copy`, and write the mode as `"0644"`.

    ```jinja
    <h1>{{ site_title }}</h1>
    <p>Served by {{ inventory_hostname }} in rack {{ rack }}</p>
    <p>Debian {{ ansible_facts['distribution_version'] }}</p>
    ```
4:
  - |
    Run `ansible-playbook port.yml -e http_port=8081`. The template task should
    say `changed`, and `RUNNING HANDLER` should follow. If nginx refuses the
    file, `ssh web1 sudo nginx -t` says why.
  - |
    The template needs `listen {{ http_port }};` with its semicolon. The play
    has one task, which notifies, and one handler. Nothing under `tasks`
    restarts nginx.
  - |
    End the template task with `notify: Reload nginx`, lined up with the
    module's name. Then add this, lined up with `tasks`:

    ```yaml
      handlers:
        - name: Reload nginx
          ansible.builtin.service:
            name: nginx
            state: reloaded
    ```
5:
  - |
    Take four tasks, in this order: the accounts, the `.ssh` folders, the keys
    and the leavers. The first three loop over `team`. No person's name should
    appear in `users.yml`.
  - |
    An item of `team` is a dictionary, so write `item.name` and `item.groups`.
    An item of `leavers` is just a name, so write `item`. What root makes
    belongs to root, unless you give an `owner`.
  - |
    The `user` task needs `shell`, `groups` and `append: true`. This is the task
    for the keys; the one for the folders is much like it.

    ```yaml
        - name: Install the keys
          ansible.builtin.copy:
            src: keys/{{ item.name }}.pub
            dest: /home/{{ item.name }}/.ssh/authorized_keys
            owner: "{{ item.name }}"
            mode: "0600"
          loop: "{{ team }}"
    ```
6:
  - |
    `tree roles` should show four files under `balancer`: `tasks/main.yml`,
    `handlers/main.yml`, `defaults/main.yml` and a template. All the work is in
    the role, and `balancer.yml` only names it.
  - |
    The tasks are those of steps 2 and 4, for HAProxy: the package, the
    template with `notify`, and the service. To see what your template gave,
    and what HAProxy makes of it:

    ```sh
    ssh lb1 cat /etc/haproxy/haproxy.cfg
    ssh lb1 sudo haproxy -c -f /etc/haproxy/haproxy.cfg
    ```
  - |
    `lb1` is not in the group `web`, so it has no `http_port` of its own. End
    the template like this:

    ```jinja
    listen shop
        bind :{{ balancer_port }}
        balance roundrobin
    {% for host in groups['web'] %}
        server {{ host }} {{ host }}:{{ hostvars[host]['http_port'] }} check
    {% endfor %}
    ```
7:
  - |
    `cat vars/vault.yml` should show no token, and this should show the line
    `api_token: kiwi-7391-lantern`, with its colon and space:

    ```sh
    ansible-vault view vars/vault.yml --vault-password-file vault-pass.txt
    ```
  - |
    To encrypt the file, run that command with `encrypt` in place of `view`. If
    you have lost the password, delete the file and write it again. The play
    must name the file under `vars_files`.
  - |
    One task is enough:

    ```yaml
        - name: Write the token
          ansible.builtin.copy:
            content: "API_TOKEN={{ api_token }}\n"
            dest: /etc/shop.env
            owner: root
            group: www-data
            mode: "0640"
          no_log: true
    ```
8:
  - |
    Get a good release working first: `serial: 1`, and four tasks. Then
    `ssh lb1 cat /var/log/pool.log` should end with `out web1`, `in web1`,
    `out web2` and `in web2`. The two `pool` tasks need `delegate_to: lb1`.
  - |
    Put the copy and the health check in a `block`, and `pool in` under
    `always`. Fetch `http://localhost:{{ http_port }}/shop.txt`: the balancer
    would answer from the other server. A broken release is served without any
    error, so look at the page's content.
  - |
    Begin as the lesson's example does: `stat` with `register: previous`, and a
    copy to `/var/backups/shop.txt`. Then this is the rescue:

    ```yaml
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
                msg: The release is not healthy.
    ```
