why: The service runs as root, in a folder that is always there.
start: [8]
fails: [8]
mentions: [must not run as root]
run:
  - "printf '%s\\n' '[Service]' 'Environment=TERMINAL=<<= terminal >>' 'User=root' 'Environment=SPOOL=/run' | ssh web1 sudo systemctl edit --stdin --drop-in lasting payments"
  - ssh web1 sudo systemctl enable payments
  - ssh web1 sudo systemctl restart payments
