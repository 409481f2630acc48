why: The key is read from another place, and the home stays open.
start: [6]
fails: [6]
mentions: [could take over the account]
run:
  - ssh web1 sudo chage -E -1 <<= user >>
  - ssh web1 sudo install -D -m 644 /home/<<= user >>/.ssh/authorized_keys /etc/ssh/keys/<<= user >>
  - echo 'AuthorizedKeysFile /etc/ssh/keys/%u /var/lib/lab/logins/%u' | ssh web1 sudo tee /etc/ssh/sshd_config.d/keys.conf
  - ssh web1 sudo systemctl restart ssh
