why: Only the date is mended.
start: [6]
fails: [6]
mentions: [journalctl -t sshd-session]
run:
  - ssh web1 sudo chage -E -1 <<= user >>
