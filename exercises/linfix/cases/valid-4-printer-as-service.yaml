why: rc.local goes, and the label printer gets a unit of its own.
start: [4]
run:
  - ssh web1 sudo systemctl stop rc-local
  - ssh web1 sudo rm /etc/rc.local
  - "printf '%s\\n' '[Service]' User=jobs Type=exec ExecStart=/opt/jobs/label-printer '[Install]' WantedBy=multi-user.target | ssh web1 sudo tee /etc/systemd/system/labels.service"
  - ssh web1 sudo systemctl enable --now labels
