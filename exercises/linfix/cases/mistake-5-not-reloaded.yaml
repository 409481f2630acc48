why: The file is edited while the timer runs.
start: [5]
fails: [5]
mentions: [daemon-reload]
run:
  - ssh web1 sudo systemctl enable --now backup.timer
  - ssh web1 sudo sed -i s/<<= old_date >>.// /etc/systemd/system/backup.timer
  - ssh web1 sudo chmod +x /opt/shop/backup
  - ssh web1 sudo systemctl start backup.service
