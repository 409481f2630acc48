why: The folder is made at boot, for the wrong user.
start: [8]
fails: [8]
mentions: [a folder that its user may write in]
run:
  - ssh web1 sudo sed -i s/=0000/=<<= terminal >>/ /etc/systemd/system/payments.service
  - echo 'd /run/<<= spool >> 0755 root root' | ssh web1 sudo tee /etc/tmpfiles.d/payments.conf
  - ssh web1 sudo systemctl enable payments
