why: The module creates the file in check mode too.
fails: [1]
mentions: ["_ansible_check_mode is True"]
edit:
  - path: library/sh_flag.sh
    replace: "!= True"
    with: "!= true"
