why: The parent is killed, and its child runs on.
start: [4]
fails: [4]
mentions: [Ending a parent does not end its child]
run:
  - ssh web1 sudo sed -i /<<= runaway >>/d /etc/rc.local
  - ssh web1 sudo pkill -u jobs -f keep-alive.*<<= runaway >>
