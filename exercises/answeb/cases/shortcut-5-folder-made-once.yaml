why: A .ssh that exists keeps its mode.
fails: [5]
mentions: [has the wrong mode, unless the task names them]
edit:
  - path: users.yml
    replace: |-
      file:
              path: /home/{{ item.name }}/.ssh
              state: directory
              owner: "{{ item.name }}"
              mode: "0700"
    with: |-
      command:
              cmd: install -d -m 700 -o {{ item.name }} /home/{{ item.name }}/.ssh
              creates: /home/{{ item.name }}/.ssh
