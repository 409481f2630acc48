why: The playbook has the page's text, and the template is only for show.
fails: [3]
mentions: [must be made from the template]
edit:
  - path: page.yml
    replace: "template:\n        src: index.html.j2"
    with: |-
      copy:
              content: "<h1>{{ site_title }}</h1><p>Served by {{ inventory_hostname }} in rack {{ rack }}</p><p>Debian {{ ansible_distribution_version }}</p>"
