why: The folder moves to /var/lib, and the drop-in to /etc.
start: [8]
run:
  - ssh web1 sudo install -d -o payments /var/lib/payments
  - ssh web1 sudo mv /run/systemd/system/payments.service.d /etc/systemd/system/
  - ssh web1 sudo sed -i s,/run/<<= spool >>,/var/lib/payments, /etc/systemd/system/payments.service
  - ssh web1 sudo systemctl enable payments
