why: The account gets a date far ahead, and the usual modes.
start: [6]
run:
  - ssh web1 sudo usermod --expiredate 2099-12-31 <<= user >>
  - ssh web1 sudo chmod 700 /home/<<= user >> /home/<<= user >>/.ssh
  - ssh web1 sudo chmod 644 /home/<<= user >>/.ssh/authorized_keys
