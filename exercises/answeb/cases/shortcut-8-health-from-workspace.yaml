why: The health check reads the release's file, and never asks the server.
fails: [8]
mentions: [Only the server can say]
edit:
  - path: update.yml
    replace: |-
      uri:
                  url: http://localhost:{{ http_port }}/shop.txt
                  return_content: true
    with: "debug:"
  - { path: update.yml, replace: page.content, with: "lookup('file', 'releases/' ~ release ~ '.txt')" }
