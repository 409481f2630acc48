why: Its line is commented out, and both processes are killed.
start: [4]
answers: { 4: ["/opt/jobs/<<= runaway >>"] }
run:
  - "ssh web1 \"sudo sed -i '/<<= runaway >>/s/^/#/' /etc/rc.local\""
  - ssh web1 sudo pkill -u jobs -f <<= runaway >>
