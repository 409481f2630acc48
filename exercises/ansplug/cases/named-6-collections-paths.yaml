why: The plural key is ignored, though fqcn.yml works all the same.
fails: [6]
mentions: ["ansible.cfg:3", "collections_paths"]
edit:
  - path: ansible.cfg
    replace: collections_path
    with: collections_paths
