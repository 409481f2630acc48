why: An unquoted template at the start of a value is not YAML.
fails: [2]
mentions: ["slug.yml:8", "YAML"]
edit:
  - path: slug.yml
    replace: "\"{{ 'Web Server 01!!' | slugify }}\\n\""
    with: "{{ 'Web Server 01!!' | slugify }}"
