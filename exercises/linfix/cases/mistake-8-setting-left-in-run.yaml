why: The terminal number is still only under /run.
start: [8]
fails: [8]
mentions: [in a place that a boot empties]
run:
  - "printf '%s\\n' '[Service]' 'RuntimeDirectory=<<= spool >>' | ssh web1 sudo systemctl edit --stdin --drop-in lasting payments"
  - ssh web1 sudo systemctl enable payments
