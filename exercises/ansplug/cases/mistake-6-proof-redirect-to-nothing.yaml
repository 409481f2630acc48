why: meta/runtime.yml routes slugify to a name that the collection does not register.
fails: [6]
mentions: ["to labhub.site.to_slug, which no file"]
given:
  collections/ansible_collections/labhub/site/meta/runtime.yml: |
    plugin_routing:
      filter:
        slugify: { redirect: labhub.site.to_slug }
