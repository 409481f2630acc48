why: The free run was saved with one fork.
fails: [7]
mentions: ["With one fork"]
run:
  - "ANSIBLE_STRATEGY=free ANSIBLE_STDOUT_CALLBACK=jsonl ansible-playbook race.yml -f 1 -e flag=/tmp/flag > out/free.jsonl"
