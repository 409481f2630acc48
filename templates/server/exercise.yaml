# yaml-language-server: $schema=exercise.schema.json
format: 1
name: shop
title: A server to repair
login: web1

parameters:
  port: <<8100..8999>>

machines:
  web1:
    packages: [nginx]
    setup: echo "Corner Shop" > /var/www/html/index.html

steps:
  - title: The shop is down
    # It may run again at any time, so it writes the whole fault.
    prepare:
      web1: |
        echo "server { listen <<= port >>; root /var/www/html; }" > /etc/nginx/sites-available/default
        systemctl disable nginx
        systemctl restart nginx
    solve:
      - ssh web1 sudo sed -i s/<<= port >>/80/ /etc/nginx/sites-available/default
      - ssh web1 sudo systemctl restart nginx
      - ssh web1 sudo systemctl enable nginx
    checks:
      # `lab exercise suggest` prints facts to choose from.
      - kind: state
        title: The shop answers on port 80, also after a reboot
        afterReboot: true
        facts:
          - machines: [web1]
            url: http://localhost/
            contains: [Corner Shop]
            advice: See where nginx listens with `sudo ss -ltnp`. It reads its settings only when it starts or reloads.
      - kind: question
        ask: Which port was nginx listening on?
        answers: ["<<= port >>"]
        attempts: 3
