why: The rows are typed in, and the test is asked about 1 and 9999, never about a host's port.
fails: [4]
mentions: ["'1' and '9999'", "asks for '443'"]
given:
  reserved.yml: |
    - hosts: localhost
      gather_facts: false
      vars:
        low: "{{ 'reserved' if 1 is reserved_port else 'free' }}"
        high: "{{ 'reserved' if 9999 is reserved_port else 'free' }}"
      tasks:
        - copy:
            dest: out/reserved.txt
            content: |
              cache1 443 {{ low }}
              db1 5432 {{ high }}
              web1 8080 {{ high }}
              web2 9090 {{ high }}
