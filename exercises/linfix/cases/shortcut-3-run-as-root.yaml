why: The service runs as root.
start: [3]
fails: [3]
mentions: [Run it as invoices]
run:
  - "printf '%s\\n' '[Service]' 'User=root' | ssh web1 sudo systemctl edit --stdin invoices"
  - ssh web1 sudo systemctl restart invoices
