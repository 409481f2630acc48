why: All of the user's processes are killed.
start: [4]
fails: [4]
mentions: [You ended more than the runaway]
run:
  - ssh web1 sudo sed -i /<<= runaway >>/d /etc/rc.local
  - ssh web1 sudo pkill -u jobs
