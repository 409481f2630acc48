why: The shop is up, but not as a service.
start: [1]
fails: [1]
mentions: [is not the service]
run:
  - ssh web1 sudo sed -i s/<<= typo >>/alias/ /etc/nginx/shop.d/<<= offer >>.conf
  - ssh web1 sudo nginx
