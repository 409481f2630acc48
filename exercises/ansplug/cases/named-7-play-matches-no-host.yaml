why: The play names a group that does not exist, and exits 0.
fails: [7]
mentions: ["marker.yml", "matches a host"]
edit:
  - path: marker.yml
    replace: "hosts: web"
    with: "hosts: webservers"
