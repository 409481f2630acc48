why: The module starts grep without run_command.
fails: [5]
mentions: ["never calls run_command()"]
edit:
  - path: library/text_search.py
    replace: "from ansible"
    with: "import subprocess\n\nfrom ansible"
  - path: library/text_search.py
    replace: "rc, stdout, stderr = module.run_command(command, expand_user_and_vars=False)"
    with: "done = subprocess.run(command, capture_output=True, text=True)\n    rc, stdout, stderr = done.returncode, done.stdout, done.stderr"
