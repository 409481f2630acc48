why: Drop-ins set the schedule with weekdays, and run the script through sh.
start: [5]
run:
  - "printf '%s\\n' '[Timer]' OnCalendar= 'OnCalendar=Mon..Sun *-*-* <<= backup_time >>:00' Persistent=true | ssh web1 sudo systemctl edit --stdin backup.timer"
  - "printf '%s\\n' '[Service]' 'ExecStart=' 'ExecStart=/bin/sh /opt/shop/backup' | ssh web1 sudo systemctl edit --stdin backup.service"
  - ssh web1 sudo systemctl enable --now backup.timer
  - ssh web1 sudo systemctl start backup.service
