why: The number of forks never reaches TaskQueueManager.
fails: [8]
mentions: ["does not read forks"]
edit:
  - path: run_play.py
    replace: "        forks=forks,\n"
    with: ""
  - path: run_play.py
    replace: "verbosity=0"
    with: "verbosity=0, forks=forks"
