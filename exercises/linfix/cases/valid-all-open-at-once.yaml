why: All tickets are started, the last first, before any is solved.
start: [8, 7, 6, 5, 4, 3, 2, 1]
run:
  - "printf '%s\\n' '[Service]' 'Environment=TERMINAL=<<= terminal >>' 'RuntimeDirectory=<<= spool >>' | ssh web1 sudo systemctl edit --stdin --drop-in lasting payments"
  - ssh web1 sudo systemctl enable payments
  - ssh web1 sudo sed -i s/<<= old_port >>/<<= stock_port >>/ /etc/nftables.conf
  - ssh web1 sudo systemctl reload nftables
  - ssh web1 sudo chage -E -1 <<= user >>
  - ssh web1 sudo chmod -R go-w /home/<<= user >>
  - ssh web1 sudo sed -i s/<<= old_date >>.// /etc/systemd/system/backup.timer
  - ssh web1 sudo chmod +x /opt/shop/backup
  - ssh web1 sudo systemctl enable --now backup.timer
  - ssh web1 sudo systemctl start backup.service
  - ssh web1 sudo sed -i /<<= runaway >>/d /etc/rc.local
  - ssh web1 sudo pkill -u jobs -f <<= runaway >>
  - ssh web1 sudo chown invoices <<= bank_key >>
  - ssh web1 sudo usermod -aG <<= team >> invoices
  - ssh web1 sudo systemctl restart invoices
  - ssh web1 sudo systemctl disable --now <<= demo >>
  - ssh web1 sudo systemctl start orders
  - ssh web1 sudo sed -i s/<<= typo >>/alias/ /etc/nginx/shop.d/<<= offer >>.conf
  - ssh web1 sudo systemctl start nginx
