why: The other program moves to a free port.
start: [2]
run:
  - ssh web1 sudo sed -i s/<<= orders_port >>/8099/ /etc/systemd/system/<<= demo >>.service
  - ssh web1 sudo systemctl daemon-reload
  - ssh web1 sudo systemctl restart <<= demo >>
  - ssh web1 sudo systemctl start orders
