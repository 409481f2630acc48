why: The key is made readable for everyone.
start: [3]
fails: [3]
mentions: [read or change the bank's key]
run:
  - ssh web1 sudo chmod 644 <<= bank_key >>
  - ssh web1 sudo usermod -aG <<= team >> invoices
  - ssh web1 sudo systemctl restart invoices
