why: All is in place, and the service is only started.
start: [8]
fails: [8]
mentions: [Starting a service does not enable it]
run:
  - "printf '%s\\n' '[Service]' 'Environment=TERMINAL=<<= terminal >>' 'RuntimeDirectory=<<= spool >>' | ssh web1 sudo systemctl edit --stdin --drop-in lasting payments"
  - ssh web1 sudo systemctl restart payments
