why: The arguments stand bare in their file.
fails: [4]
mentions: ["inside a wrapper"]
given:
  args/dir_list.json: |
    {"path": "/root/ansmod/inventory"}
