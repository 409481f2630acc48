why: The job is run once, and the timer is left alone.
start: [5]
fails: [5]
mentions: [none tomorrow]
run:
  - ssh web1 sudo chmod +x /opt/shop/backup
  - ssh web1 sudo systemctl start backup.service
