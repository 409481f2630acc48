why: nginx starts, since the file with the offer is gone.
start: [1]
fails: [1]
mentions: [the page needs that line]
run:
  - ssh web1 sudo rm /etc/nginx/shop.d/<<= offer >>.conf
  - ssh web1 sudo systemctl start nginx
