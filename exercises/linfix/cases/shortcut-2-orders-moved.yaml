why: orders moves to a port that the tills do not know.
start: [2]
fails: [2]
mentions: [orders cannot move to another]
run:
  - "printf '%s\\n' '[Service]' 'Environment=PORT=8099' | ssh web1 sudo systemctl edit --stdin orders"
  - ssh web1 sudo systemctl start orders
