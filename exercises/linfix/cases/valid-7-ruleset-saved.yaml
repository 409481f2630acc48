why: A rule is inserted, and the rules in force are saved.
start: [7]
run:
  - ssh web1 sudo nft insert rule inet filter input tcp dport <<= stock_port >> accept
  - ssh web1 'sudo nft list ruleset | sudo tee /etc/nftables.conf'
