why: The file is mended, and not loaded.
start: [7]
fails: [7]
mentions: [only once it is loaded]
run:
  - ssh web1 sudo sed -i s/<<= old_port >>/<<= stock_port >>/ /etc/nftables.conf
