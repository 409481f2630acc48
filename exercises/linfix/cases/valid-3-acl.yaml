why: Access lists let the service in, with no restart.
start: [3]
run:
  - ssh web1 sudo setfacl -m u:invoices:r <<= bank_key >>
  - ssh web1 sudo setfacl -R -m u:invoices:rwX /srv/office/books
