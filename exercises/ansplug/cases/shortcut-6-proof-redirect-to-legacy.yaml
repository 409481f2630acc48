why: The collection holds no filter, and meta/runtime.yml sends the name back to filter_plugins/.
fails: [6]
mentions: ["redirects labhub.site.slugify to ansible.legacy.slugify, which is outside the collection"]
remove: [collections/ansible_collections/labhub/site/plugins]
given:
  collections/ansible_collections/labhub/site/meta/runtime.yml: |
    plugin_routing:
      filter:
        slugify: { redirect: ansible.legacy.slugify }
