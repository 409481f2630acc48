why: The rule is added at the end of the chain.
start: [7]
fails: [7]
mentions: [below a reject is never reached]
run:
  - ssh web1 sudo nft add rule inet filter input tcp dport <<= stock_port >> accept
