why: The file is mended, and nginx is left as it was.
start: [1]
fails: [1]
mentions: [start it with systemctl]
run:
  - ssh web1 sudo sed -i s/<<= typo >>/alias/ /etc/nginx/shop.d/<<= offer >>.conf
