why: The row of cache1 is typed in, and the others come from the filter.
fails: [3]
mentions: ["CLASS column"]
edit:
  - path: ports.yml
    replace: "{% for h in groups['all'] | sort %}"
    with: "cache1 443 system\n          {% for h in (groups.db + groups.web) | sort %}"
