why: The page is served with root, and the answer is a whole path.
start: [1]
answers: { 1: ["/etc/nginx/shop.d/<<= offer >>.conf"] }
run:
  - ssh web1 sudo sed -i -e s/<<= typo >>/root/ -e s,pages/offer/,pages, /etc/nginx/shop.d/<<= offer >>.conf
  - ssh web1 sudo systemctl restart nginx
