1:
  state:
    - "`sudo grep -R listen /etc/nginx/sites-enabled/` finds the line that sets the port."
    - After an edit, run `sudo systemctl reload nginx`. `systemctl is-enabled nginx` says whether it starts at boot.
  question:
    - If you did not note the port, `lab start 1` brings the fault back, and `sudo ss -ltnp` shows it.
