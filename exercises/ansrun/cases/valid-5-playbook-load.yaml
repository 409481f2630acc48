why: The play comes from Playbook.load, and the options from ansible-playbook's own parser.
edit:
  - path: run_play.py
    replace: "context.CLIARGS = ImmutableDict(connection=\"ssh\", verbosity=0)"
    with: "from ansible.cli.playbook import PlaybookCLI\n    PlaybookCLI([\"ansible-playbook\", file]).parse()"
  - path: run_play.py
    replace: "plays = loader.load_from_file(file, trusted_as_template=True)"
    with: "from ansible.playbook import Playbook"
  - path: run_play.py
    replace: "Play.load(plays[0], variable_manager=variables, loader=loader)"
    with: "Playbook.load(file, variables, loader).get_plays()[0]"
