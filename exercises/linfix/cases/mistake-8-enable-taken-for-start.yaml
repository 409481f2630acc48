why: The answer has enable start the service.
start: [8]
fails: [8]
mentions: [It makes a link]
answers: { 8: ["At once, and after each boot"] }
run:
  - "printf '%s\\n' '[Service]' 'Environment=TERMINAL=<<= terminal >>' 'RuntimeDirectory=<<= spool >>' | ssh web1 sudo systemctl edit --stdin --drop-in lasting payments"
  - ssh web1 sudo systemctl enable payments
