why: The filters take the Jinja context and environment as their first argument.
edit:
  - path: filter_plugins/labfilters.py
    replace: import AnsibleFilterError
    with: "import AnsibleFilterError\nfrom jinja2 import pass_context, pass_environment"
  - path: collections/ansible_collections/labhub/site/plugins/filter/labfilters.py
    replace: import AnsibleFilterError
    with: "import AnsibleFilterError\nfrom jinja2 import pass_context, pass_environment"
  - path: filter_plugins/labfilters.py
    replace: def slugify(value
    with: "@pass_context\ndef slugify(context, value"
  - path: collections/ansible_collections/labhub/site/plugins/filter/labfilters.py
    replace: def slugify(value
    with: "@pass_context\ndef slugify(context, value"
  - path: filter_plugins/labfilters.py
    replace: "def port_class(\n    value"
    with: "@pass_environment\ndef port_class(\n    environment, value"
