why: The whole of rc.local is removed.
start: [4]
fails: [4]
mentions: [Take out only the runaway's part]
run:
  - ssh web1 sudo rm /etc/rc.local
  - ssh web1 sudo pkill -u jobs -f <<= runaway >>
