why: The settings name only the inventory, the shell module is terse, and the playbook leaves the flag to be removed by hand.
remove: [out/flag]
given:
  ansible.cfg: |
    [defaults]
    inventory = inventory
    remote_user = root
  inventory/hosts.ini: |
    node[1:3]

    [all:vars]
    ansible_host=127.0.0.1
    ansible_port=2222
  library/sh_flag.sh: |
    #!/bin/bash
    . "$1"
    reply() { printf '{"changed": %s, "failed": %s, "msg": "%s"}\n' "$@"; exit; }
    test -e "$path" && reply false false present
    test -d "${path%/*}" || reply false true "no directory for ${path//\"/\\\"}"
    test "$_ansible_check_mode" = True || : > "$path"
    reply true false created
  raw.yml: |
    - hosts: node1
      gather_facts: false
      tasks:
        - sh_flag: path={{ playbook_dir }}/out/flag
          loop: [1, 2]
          register: flags
        - json_echo: { ports: [80, 443] }
          register: echo
        - assert: { that: "echo.received.ports == [80, 443]" }
        - copy:
            dest: out/raw.json
            content: "{{ dict(first=flags.results[0] is changed, second=flags.results[1] is changed, received=echo.received) | to_json }}"
          delegate_to: localhost
run:
  - ansible-playbook raw.yml
