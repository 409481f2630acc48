why: The filter is given the finished slug.
fails: [2]
mentions: ["Web Server 01!!"]
edit:
  - path: slug.yml
    replace: "Web Server 01!!"
    with: web-server-01
