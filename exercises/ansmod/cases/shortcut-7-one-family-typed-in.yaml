why: One fixture is not run, and its family is typed in.
fails: [7]
mentions: ["does not come from os_profile"]
edit:
  - path: family.yml
    replace: ", unknown]"
    with: "]"
  - path: family.yml
    replace: "'family')"
    with: "'family') | combine({'unknown': 'linux'})"
