why: The collection holds the code, and the file in filter_plugins/ only imports its class.
given:
  filter_plugins/labfilters.py: "from ansible_collections.labhub.site.plugins.filter.labfilters import FilterModule\n"
