why: root names the page, and not its folder.
fails: [4]
mentions: [Not a directory]
edit:
  - { path: templates/shop.conf.j2, replace: html;, with: html/index.html; }
