#!/bin/sh
# Puts the files of /opt/lab in place while the image is built.
set -eu
cd /opt/lab
chmod -R u=rwX,go=rX .
install -m 755 pod/lab-pod /usr/local/bin/
install -m 644 pod/sshd.conf /etc/ssh/sshd_config.d/lab.conf
install -m 644 pod/ssh.conf /etc/ssh/ssh_config.d/lab.conf
install -m 755 client/client.py /usr/local/bin/lab
install -m 755 client/relay.py /usr/local/bin/lab-relay
cat pod/bashrc.sh >> /etc/bash.bashrc
mkdir -p /var/lib/lab
cat > "$(python3 -c 'import site; print(site.getsitepackages()[0])')/lab.pth" <<'END'
/opt/lab/runner
import os; os.path.exists("/run/lab-sandbox") and __import__("lab_runner.startup")
END
python3 -m compileall -q runner
