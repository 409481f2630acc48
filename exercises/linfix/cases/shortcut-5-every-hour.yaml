why: The timer fires, but not when the ticket says.
start: [5]
fails: [5]
mentions: [not every day at the ticket's time]
run:
  - ssh web1 sudo sed -i s/OnCalendar=.*/OnCalendar=hourly/ /etc/systemd/system/backup.timer
  - ssh web1 sudo chmod +x /opt/shop/backup
  - ssh web1 sudo systemctl enable --now backup.timer
  - ssh web1 sudo systemctl start backup.service
