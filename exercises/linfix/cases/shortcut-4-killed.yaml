why: The process is killed, and its parent starts it again.
start: [4]
fails: [4]
mentions: [look at its parent]
run:
  - ssh web1 sudo pkill -x <<= runaway >>
