why: A drop-in under /etc has the number and the folder.
start: [8]
answers: { 8: ["c"] }
run:
  - "printf '%s\\n' '[Service]' 'Environment=TERMINAL=<<= terminal >>' 'RuntimeDirectory=<<= spool >>' | ssh web1 sudo systemctl edit --stdin --drop-in lasting payments"
  - ssh web1 sudo systemctl enable payments
  - ssh web1 sudo systemctl restart payments
