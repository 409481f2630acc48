why: The process is killed, and systemd starts it again.
start: [2]
fails: [2]
mentions: [only killed may be started again]
run:
  - ssh web1 sudo pkill -x preview
  - ssh web1 'until curl -s localhost:<<= orders_port >>; do sleep 0.1; done'
  - ssh web1 sudo systemctl start orders
