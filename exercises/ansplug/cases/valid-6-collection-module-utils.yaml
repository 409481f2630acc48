why: The filter of the collection imports its logic from plugins/module_utils.
edit:
  - path: report.yml
    replace: "| slugify"
    with: "| labhub.site.slugify"
remove: [collections/ansible_collections/labhub/site/plugins/filter/labfilters.py]
given:
  collections/ansible_collections/labhub/site/plugins/module_utils/text.py: |
    import re

    from ansible.errors import AnsibleFilterError


    def slugify(value):
        if not isinstance(value, str):
            raise AnsibleFilterError("slugify needs a string")
        return re.sub(r"[^a-z0-9]+", "-", value.lower()).strip("-")
  collections/ansible_collections/labhub/site/plugins/filter/__init__.py: ""
  collections/ansible_collections/labhub/site/plugins/filter/slug.py: |
    from ..module_utils.text import slugify


    class FilterModule:
        def filters(self):
            return {"slugify": slugify}
