why: The folders are opened to everyone.
start: [3]
fails: [3]
mentions: [Every user can now read or change the invoices]
run:
  - ssh web1 sudo chown invoices <<= bank_key >>
  - ssh web1 sudo chmod -R 777 /srv/office/books
