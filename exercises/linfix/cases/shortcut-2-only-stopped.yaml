why: The old unit is stopped, and still enabled.
start: [2]
fails: [2]
mentions: [Stopping a unit does not disable it]
run:
  - ssh web1 sudo systemctl stop <<= demo >>
  - ssh web1 sudo systemctl start orders
