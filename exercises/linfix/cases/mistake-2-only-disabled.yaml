why: The old unit is disabled, and runs on.
start: [2]
fails: [2]
mentions: [while another program has its port]
run:
  - ssh web1 sudo systemctl disable <<= demo >>
  - ssh web1 sudo systemctl start orders
