why: The service owns the key, and its unit gives it the group.
start: [3]
run:
  - ssh web1 sudo chown invoices <<= bank_key >>
  - "printf '%s\\n' '[Service]' 'SupplementaryGroups=<<= team >>' | ssh web1 sudo systemctl edit --stdin invoices"
  - ssh web1 sudo systemctl restart invoices
