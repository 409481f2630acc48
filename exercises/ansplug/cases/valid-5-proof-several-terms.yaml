why: One call looks up every group, and the results are zipped with the names and sorted.
given:
  regions.yml: |
    - hosts: localhost
      gather_facts: false
      vars:
        names: [web, db, edge]
        rows: "{{ names | zip(query('labregistry', *names)) }}"
      tasks:
        - copy: { dest: out/regions.txt, content: "{{ rows | sort | map('join', ' ') | join('\n') }}" }
