why: The service owns the folders, which keep their group.
start: [3]
run:
  - ssh web1 sudo chown -R invoices /etc/invoices /srv/office/books
