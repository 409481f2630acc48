why: The shop is back, but nginx would not start at boot.
start: [1]
run:
  - ssh web1 sudo sed -i s/<<= port >>/80/ /etc/nginx/sites-available/default
  - ssh web1 sudo systemctl reload nginx
fails: [1]
mentions: [not after a reboot]
