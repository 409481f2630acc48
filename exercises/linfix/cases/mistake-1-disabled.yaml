why: nginx was disabled on the way.
start: [1]
fails: [1]
mentions: [A boot starts only enabled services]
run:
  - ssh web1 sudo sed -i s/<<= typo >>/alias/ /etc/nginx/shop.d/<<= offer >>.conf
  - ssh web1 sudo systemctl disable nginx
  - ssh web1 sudo systemctl start nginx
