why: The service takes the folders from their group.
start: [3]
fails: [3]
mentions: [Noor can no longer]
run:
  - ssh web1 sudo chown -R invoices:invoices /etc/invoices /srv/office/books
