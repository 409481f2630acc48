why: The answer is the file that nginx -t names last.
start: [1]
fails: [1]
mentions: [as nginx's error had it]
answers: { 1: ["nginx.conf"] }
run:
  - ssh web1 sudo sed -i s/<<= typo >>/alias/ /etc/nginx/shop.d/<<= offer >>.conf
  - ssh web1 sudo systemctl start nginx
