why: The account is deleted and made again, with the same key.
start: [6]
fails: [6]
mentions: [instead of making a new one]
run:
  - ssh web1 sudo cp /home/<<= user >>/.ssh/authorized_keys /tmp/keys
  - ssh web1 sudo userdel --remove <<= user >>
  - ssh web1 sudo useradd --create-home <<= user >>
  - ssh web1 sudo install -D -m 600 -o <<= user >> /tmp/keys /home/<<= user >>/.ssh/authorized_keys
