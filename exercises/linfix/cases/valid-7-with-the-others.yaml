why: The port joins a set, and the firewall now drops what it does not know.
start: [7]
run:
  - "ssh web1 \"sudo sed -i 's/dport 80/dport { 80, <<= stock_port >> }/; /reject/d; s/policy accept/policy drop/' /etc/nftables.conf\""
  - ssh web1 sudo nft -f /etc/nftables.conf
