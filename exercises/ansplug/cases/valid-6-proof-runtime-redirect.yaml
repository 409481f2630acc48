why: The collection registers the function as to_slug, and meta/runtime.yml routes slugify to it.
edit:
  - path: collections/ansible_collections/labhub/site/plugins/filter/labfilters.py
    replace: "\"slugify\":"
    with: "\"to_slug\":"
given:
  collections/ansible_collections/labhub/site/meta/runtime.yml: |
    plugin_routing:
      filter:
        slugify: { redirect: labhub.site.to_slug }
