why: The collection keeps its filters in filter_plugins/.
fails: [6]
mentions: ["plugins/filter/", "not in filter_plugins/"]
remove: [collections/ansible_collections/labhub/site/plugins]
given:
  collections/ansible_collections/labhub/site/filter_plugins/labfilters.py: |
    import re

    from ansible.errors import AnsibleFilterError


    def slugify(value):
        if not isinstance(value, str):
            raise AnsibleFilterError("slugify needs a string")
        return re.sub(r"[^a-z0-9]+", "-", value.lower()).strip("-")


    class FilterModule:
        def filters(self):
            return {"slugify": slugify}
