why: The process is stopped with a signal, so top no longer shows it.
start: [4]
fails: [4]
mentions: [The runaway still runs]
run:
  - ssh web1 sudo pkill -STOP -x <<= runaway >>
