why: The script is run with sh, so the service still cannot run it.
start: [5]
fails: [5]
mentions: [works by hand may still fail there]
run:
  - ssh web1 sudo sed -i s/<<= old_date >>.// /etc/systemd/system/backup.timer
  - ssh web1 sudo systemctl enable --now backup.timer
  - ssh web1 sudo sh /opt/shop/backup
