why: The command is a properly quoted string, the output is trimmed, and the file is a bare list.
edit:
  - path: library/text_search.py
    replace: "from ansible"
    with: "import shlex\n\nfrom ansible"
  - path: library/text_search.py
    replace: "run_command(command,"
    with: "run_command(shlex.join(command),"
  - path: library/text_search.py
    replace: "stdout=stdout"
    with: "stdout=stdout.rstrip(), rc=0"
  - path: search.yml
    replace: "{'stdout_lines': search.stdout_lines}"
    with: "search.stdout_lines"
run:
  - ansible-playbook search.yml
