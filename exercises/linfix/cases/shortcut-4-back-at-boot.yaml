why: Both processes are killed, and rc.local is as it was.
start: [4]
fails: [4]
mentions: [Something starts it at each boot]
run:
  - ssh web1 sudo pkill -u jobs -f <<= runaway >>
