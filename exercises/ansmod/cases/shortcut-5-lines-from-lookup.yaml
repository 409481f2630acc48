why: The playbook calls the module and takes the lines from elsewhere.
fails: [5]
mentions: ["does not come from text_search"]
edit:
  - path: search.yml
    replace: "search.stdout_lines"
    with: "query('lines', 'grep 2222 inventory/hosts.ini')"
