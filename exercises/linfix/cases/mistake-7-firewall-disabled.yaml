why: The rules are right, and no boot loads them.
start: [7]
fails: [7]
mentions: [if it is enabled]
run:
  - ssh web1 sudo sed -i s/<<= old_port >>/<<= stock_port >>/ /etc/nftables.conf
  - ssh web1 sudo systemctl reload nftables
  - ssh web1 sudo systemctl disable nftables
