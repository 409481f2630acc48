why: The answer is the name that ss shows.
start: [2]
fails: [2]
mentions: [not that of its program]
answers: { 2: ["preview"] }
run:
  - ssh web1 sudo systemctl disable --now <<= demo >>
  - ssh web1 sudo systemctl start orders
