why: The lookup reads through the loader of Ansible, and the playbook calls query() with a relative registry.
edit:
  - path: regions.yml
    replace: lookup('labregistry', g)
    with: "query('labregistry', g, registry='registry.json') | first"
given:
  lookup_plugins/labregistry.py: |
    from ansible.errors import AnsibleError
    from ansible.plugins.lookup import LookupBase


    class LookupModule(LookupBase):
        def run(self, terms, variables=None, registry="/root/ansplug/registry.json", **kwargs):
            table = self._loader.load_from_file(registry)
            if terms[0] not in table:
                raise AnsibleError("unknown key " + terms[0])
            return [table[terms[0]]]
