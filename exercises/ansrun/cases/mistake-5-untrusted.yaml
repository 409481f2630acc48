why: The file is loaded without trust, so its templates stay as they are.
fails: [5]
mentions: ["trusted_as_template=True"]
edit:
  - path: run_play.py
    replace: ", trusted_as_template=True"
    with: ""
