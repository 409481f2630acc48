why: The linear run was saved with a flag from an earlier run in place.
fails: [7]
mentions: ["leftover flag"]
run:
  - "touch /tmp/flag"
  - "ANSIBLE_STDOUT_CALLBACK=jsonl ansible-playbook race.yml -e flag=/tmp/flag > out/linear.jsonl"
