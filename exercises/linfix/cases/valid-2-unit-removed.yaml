why: The old unit is stopped and deleted.
start: [2]
answers: { 2: ["<<= demo | upper >>.service"] }
run:
  - ssh web1 sudo systemctl stop <<= demo >>
  - ssh web1 sudo rm /etc/systemd/system/<<= demo >>.service
  - ssh web1 sudo systemctl daemon-reload
  - ssh web1 sudo systemctl start orders
