why: The title is no heading.
fails: [3]
mentions: [Keep the lesson's tags]
edit:
  - { path: templates/index.html.j2, replace: "<h1>{{ site_title }}</h1>", with: "{{ site_title }}" }
