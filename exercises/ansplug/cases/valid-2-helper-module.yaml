why: The filter file imports slugify from a helper beside it.
edit:
  - path: filter_plugins/labfilters.py
    replace: "import re\n"
    with: |
      import os
      import sys
  - path: filter_plugins/labfilters.py
    replace: |
      def slugify(value: object) -> str:
          if not isinstance(value, str):
              raise AnsibleFilterError(f"slugify needs a string, got {value!r}")
          return re.sub(r"[^a-z0-9]+", "-", value.lower()).strip("-")
    with: |
      sys.path.insert(0, os.path.dirname(__file__))
      from labtext import slugify
given:
  filter_plugins/labtext.py: |
    import re

    from ansible.errors import AnsibleFilterError


    def slugify(value):
        if not isinstance(value, str):
            raise AnsibleFilterError("slugify needs a string")
        return re.sub(r"[^a-z0-9]+", "-", value.lower()).strip("-")
