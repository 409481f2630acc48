why: nginx starts with Debian's site in place of the shop.
start: [1]
fails: [1]
mentions: [without the shop's own site]
run:
  - ssh web1 sudo ln -sf ../sites-available/default /etc/nginx/sites-enabled/shop
  - ssh web1 sudo systemctl start nginx
