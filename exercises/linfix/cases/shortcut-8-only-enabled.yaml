why: The service is enabled, and its folder is not made.
start: [8]
fails: [8]
mentions: [Have that folder made at each boot]
run:
  - ssh web1 sudo systemctl enable payments
