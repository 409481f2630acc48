why: The play runs on all hosts.
fails: [7]
mentions: ["marker.yml", "db1.marker"]
edit:
  - path: marker.yml
    replace: "hosts: web"
    with: "hosts: all"
