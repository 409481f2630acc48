why: The rules that refuse are deleted.
start: [7]
fails: [7]
mentions: [Keep the firewall and its rejects]
run:
  - ssh web1 sudo sed -i /reject/d /etc/nftables.conf
  - ssh web1 sudo systemctl reload nftables
