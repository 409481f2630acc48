why: The script only starts ansible-playbook.
fails: [5]
either: [8]
mentions: ["do not start ansible-playbook"]
given:
  run_play.py: |
    import os, subprocess, sys

    os.environ["ANSIBLE_STDOUT_CALLBACK"] = "jsonl"
    sys.exit(subprocess.call(["ansible-playbook", *sys.argv[1:]]))
