why: The user is in the group, and the process is not.
start: [3]
fails: [3]
mentions: [only when it is restarted]
run:
  - ssh web1 sudo chown invoices <<= bank_key >>
  - ssh web1 sudo usermod -aG <<= team >> invoices
