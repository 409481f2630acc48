why: The whole firewall is flushed.
start: [7]
fails: [7]
mentions: [admin page is now open]
run:
  - ssh web1 sudo nft flush ruleset
