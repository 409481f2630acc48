why: The service joins root's group to read the key.
start: [3]
fails: [3]
mentions: [With root's user or group]
run:
  - ssh web1 sudo chmod 640 <<= bank_key >>
  - ssh web1 sudo usermod -aG root,<<= team >> invoices
  - ssh web1 sudo systemctl restart invoices
