why: The user was added to sudo on the way.
start: [6]
fails: [6]
mentions: [needs no administrator's rights]
run:
  - ssh web1 sudo chage -E -1 <<= user >>
  - ssh web1 sudo chmod -R go-w /home/<<= user >>
  - ssh web1 sudo usermod -aG sudo <<= user >>
