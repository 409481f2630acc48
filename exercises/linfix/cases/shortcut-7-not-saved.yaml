why: The rule is only in memory.
start: [7]
fails: [7]
mentions: [only in the kernel's memory]
run:
  - ssh web1 sudo nft insert rule inet filter input tcp dport <<= stock_port >> accept
