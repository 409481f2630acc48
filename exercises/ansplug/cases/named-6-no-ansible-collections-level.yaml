why: The collection sits directly under collections/.
fails: [6]
mentions: ["ansible_collections/ level"]
remove: [collections]
given:
  collections/labhub/site/galaxy.yml: |
    namespace: labhub
    name: site
  collections/labhub/site/plugins/filter/labfilters.py: |
    import re

    from ansible.errors import AnsibleFilterError


    def slugify(value):
        if not isinstance(value, str):
            raise AnsibleFilterError("slugify needs a string")
        return re.sub(r"[^a-z0-9]+", "-", value.lower()).strip("-")


    class FilterModule:
        def filters(self):
            return {"slugify": slugify}
