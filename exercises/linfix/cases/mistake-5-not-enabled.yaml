why: The timer is started, and not enabled.
start: [5]
fails: [5]
mentions: [started but not enabled]
run:
  - ssh web1 sudo sed -i s/<<= old_date >>.// /etc/systemd/system/backup.timer
  - ssh web1 sudo systemctl daemon-reload
  - ssh web1 sudo chmod +x /opt/shop/backup
  - ssh web1 sudo systemctl start backup.timer
  - ssh web1 sudo systemctl start backup.service
