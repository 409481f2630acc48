why: Ansible cleans up before the script looks.
fails: [2]
mentions: ["Ansible removed the wrapper"]
edit:
  - path: payload.sh
    replace: "export ANSIBLE_KEEP_REMOTE_FILES=1\n"
    with: ""
