why: The server no longer minds who can write the keys.
start: [6]
fails: [6]
mentions: [StrictModes protects every account]
run:
  - ssh web1 sudo chage -E -1 <<= user >>
  - echo StrictModes no | ssh web1 sudo tee /etc/ssh/sshd_config.d/loose.conf
  - ssh web1 sudo systemctl restart ssh
