format: 1
name: linfix
title: Fixing a Linux server
login: web1

parameters:
  offer: <<offer>>
  typo: [alais, ailas, alia, allias, aliass]
  discount: <<11..49>>
  orders_port: <<8100..8199>>
  demo: <<demo>>-demo
  team: [accounts, billing, finance, ledger, treasury]
  bank_key: /etc/invoices/<<bank>>.key
  runaway: <<job>>-sync
  backup_time: 0<<1..4>>:<<10..59>>
  old_date: 2024-<<10..12>>-<<10..28>>
  user: [amara, bruno, chen, dalia, emil, farid, greta, hana]
  loose: [., .ssh, .ssh/authorized_keys]
  stock_port: <<8300..8399>>
  old_port: <<8200..8299>>
  admin_port: <<9300..9399>>
  terminal: <<1000..9999>>
  spool: pay-<<spool>>
  key_seed: <<one>><<two>><<three>>

# A ticket's `prepare` installs all that the ticket is about, and no two tickets share a service.
# So a ticket that has not been started costs nothing, and none can break another.
machines:
  web1:
    packages: [nginx]
    firewall: true
    setup: |
      mkdir -p /opt/grader /opt/shop /root/.ssh
      cat > /opt/grader/tickets.sh <<'END'
      # What the tickets' `prepare` scripts share.
      set -e
      cd /

      # put MODE PATH: a new file, with the text of the input.
      put() { rm -rf "$2" && install -D -m "$1" /dev/stdin "$2"; }

      # forget UNIT...: stops each, and removes all that was set for it.
      forget() {
        for unit; do
          systemctl stop "$unit" || true
          systemctl reset-failed "$unit" || true
          rm -rf {/etc,/run}/systemd/{system,system.control,system/*.wants,system/*.requires}/"$unit"{,.d}
        done 2> /dev/null
      }

      # end NAME...: for a program that was started by hand.
      end() { for name; do pkill -KILL -x "$name" || true; done; }

      # account NAME: a service's user, in no group but its own.
      account() {
        id "$1" &> /dev/null || useradd --system --shell /usr/sbin/nologin --no-user-group "$1"
        groupadd --force --system "$1"
        usermod --gid "$1" --groups "" "$1" > /dev/null
      }

      # unit NAME DESCRIPTION [SETTING...]: the service for the program /opt/shop/NAME.
      unit() {
        printf '%s\n' '[Unit]' "Description=$2" '' '[Service]' Type=notify "ExecStart=/opt/shop/$1" "${@:3}" '' \
          '[Install]' WantedBy=multi-user.target | put 644 "/etc/systemd/system/$1.service"
      }

      launch() { systemctl --quiet enable "$@" && systemctl start "$@"; }
      END
      cat > /opt/shop/web.py <<'END'
      """The little web server that the shop's programs share."""
      import contextlib, os, select, socket, sys


      def answer(client, page):
          client.settimeout(1)
          client.recv(65536)
          try:
              status, text = "200 OK", page()
          except OSError as error:
              print(error, file=sys.stderr)
              status, text = "500 Internal Server Error", "Something went wrong. See the log."
          client.sendall(f"HTTP/1.0 {status}\r\nContent-Type: text/plain\r\n\r\n{text}\n".encode())


      def serve(pages):
          """`pages` has a function for each port, which returns the text of its page."""
          listeners = {}
          for port, page in pages.items():
              try:
                  listeners[socket.create_server(("", port))] = page
              except OSError as error:
                  sys.exit(f"Cannot listen on port {port}: {os.strerror(error.errno)}")
          if "NOTIFY_SOCKET" in os.environ:
              with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
                  systemd.sendto(b"READY=1", os.environ["NOTIFY_SOCKET"].replace("@", "\0"))
          while True:
              for listener in select.select(listeners, [], [])[0]:
                  with contextlib.suppress(OSError), listener.accept()[0] as client:
                      answer(client, listeners[listener])
      END
      # The machines cannot hand each other a key, so both make the same one from a seed.
      cat > /opt/grader/make-key <<'END'
      #!/bin/bash
      # make-key NAME FILE: writes that person's private key, and prints the public one.
      umask 077
      { printf '\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20'
        echo "$1 <<= key_seed >>" | openssl sha256 -binary; } | openssl pkey -inform DER -out "$2"
      echo "$(ssh-keygen -y -f "$2") $1"
      END
      bash /opt/grader/make-key admin /root/.ssh/id_ed25519 > /root/.ssh/id_ed25519.pub
      # Any host key is taken without a word, since a machine gets a new one whenever it is renewed.
      printf '%s\n' 'Host desk' 'User ansible' 'KnownHostsCommand /usr/bin/echo %H %t %K' > /etc/ssh/ssh_config.d/shop.conf
  desk:
    setup: |
      mkdir -p /opt/grader /home/ansible/.ssh
      cat > /opt/grader/make-key <<'END'
      #!/bin/bash
      # make-key NAME FILE: writes that person's private key, and prints the public one.
      umask 077
      { printf '\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20'
        echo "$1 <<= key_seed >>" | openssl sha256 -binary; } | openssl pkey -inform DER -out "$2"
      echo "$(ssh-keygen -y -f "$2") $1"
      END
      bash /opt/grader/make-key admin /tmp/key > /home/ansible/.ssh/authorized_keys
      rm /tmp/key
      chown -R ansible: /home/ansible/.ssh
      printf '%s\n' 'Host web1' 'BatchMode yes' 'ConnectTimeout 5' 'KnownHostsCommand /usr/bin/echo %H %t %K' \
        > /etc/ssh/ssh_config.d/shop.conf

steps:
  - title: The shop is down
    prepare:
      web1: |
        . /opt/grader/tickets.sh
        [ -x /usr/sbin/nginx ] || apt-get install --yes --reinstall nginx
        forget nginx.service
        end nginx
        rm -rf /etc/nginx/{conf.d,sites-enabled,shop.d}/* /srv/www
        put 644 /etc/nginx/nginx.conf <<'END'
        user www-data;
        worker_processes 1;
        pid /run/nginx.pid;
        error_log /var/log/nginx/error.log;

        events {
        }

        http {
            access_log off;
            include /etc/nginx/conf.d/*.conf;
            include /etc/nginx/sites-enabled/*;
        }
        END
        put 644 /etc/nginx/sites-enabled/shop <<'END'
        server {
            listen 80 default_server;
            root /srv/www/shop;
            include /etc/nginx/shop.d/*.conf;
        }
        END
        page() { printf 'location /%s/ {\n    %s /srv/www/pages/%s/;\n}\n' "$1" "$2" "$1" | put 644 "/etc/nginx/shop.d/$3"; }
        page hours alias hours.conf
        page jobs alias jobs.conf
        page offer <<= typo >> <<= offer >>.conf
        echo '<h1>Corner Shop</h1> <a href="offer/">Offer</a> <a href="hours/">Hours</a> <a href="jobs/">Jobs</a>' |
          put 644 /srv/www/shop/index.html
        echo '<h1>Open from 7 to 22</h1>' | put 644 /srv/www/pages/hours/index.html
        echo '<h1>We need a system administrator</h1>' | put 644 /srv/www/pages/jobs/index.html
        echo '<h1><<= discount >>% off all tea</h1>' | put 644 /srv/www/pages/offer/index.html
        systemctl --quiet enable nginx
        systemctl start nginx || true
    solve:
      - ssh web1 sudo sed -i s/<<= typo >>/alias/ /etc/nginx/shop.d/<<= offer >>.conf
      - ssh web1 sudo systemctl start nginx
    checks:
      - kind: state
        id: now
        title: nginx serves the shop and its offer
        facts: &shop
          - machines: [web1]
            service: nginx
            advice: >-
              `systemctl status nginx` says why. Once the cause is gone, start it with systemctl: a web server
              that you start by hand is not the service.
          - machines: [web1]
            url: http://localhost/
            contains: [Corner Shop]
            advice: nginx runs, but without the shop's own site. `lab start 1` brings back any file that you removed.
          - machines: [web1]
            url: http://localhost/offer/
            contains: ["<<= discount >>% off"]
            advice: >-
              The offer is missing. Taking the bad line or its file away lets nginx start, but the page needs that line.
              Correct it, and reload nginx.
      - kind: state
        id: reboot
        title: The shop is back after a reboot
        afterReboot: true
        facts: *shop
        advice: A boot starts only enabled services, with the files as they are now. Try `sudo nginx -t` and `systemctl is-enabled nginx`.
      - kind: question
        ask: Which file had the mistake?
        answers: ["<<= offer >>", "<<= offer >>.conf", "shop.d/<<= offer >>.conf", "/etc/nginx/shop.d/<<= offer >>.conf"]
        advice: Give the file's name, as nginx's error had it. The journal still has that error.

  - title: The port is taken
    prepare:
      web1: |
        . /opt/grader/tickets.sh
        forget orders.service <<= demo >>.service
        end orders preview
        account orders
        put 755 /opt/shop/orders <<'END'
        #!/usr/bin/python3
        import os, web

        web.serve({int(os.environ["PORT"]): lambda: "Orders: 3 waiting"})
        END
        put 755 /opt/shop/preview <<'END'
        #!/usr/bin/python3
        import sys, web

        web.serve({int(sys.argv[1]): lambda: "Coming soon: our new look!"})
        END
        unit orders "Orders from the tills" User=orders Environment=PORT=<<= orders_port >>
        put 644 /etc/systemd/system/<<= demo >>.service <<'END'
        [Unit]
        Description=Preview of last year's new design
        Before=orders.service

        [Service]
        Type=notify
        ExecStart=/opt/shop/preview <<= orders_port >>
        Restart=always

        [Install]
        WantedBy=multi-user.target
        END
        systemctl --quiet enable <<= demo >> orders
        systemctl start <<= demo >>
        systemctl start orders || true
    solve:
      - ssh web1 sudo systemctl disable --now <<= demo >>
      - ssh web1 sudo systemctl start orders
    checks:
      - kind: state
        id: now
        title: orders answers on its own port
        facts: &orders
          - machines: [web1]
            service: orders
            advice: >-
              It cannot start while another program has its port, and a program that is only killed may be started again at once.
              When the port is free, start orders with systemctl.
          - machines: [web1]
            url: http://localhost:<<= orders_port >>/
            contains: ["Orders:"]
            advice: The tills know only this port, so orders cannot move to another. The other program has to give way.
      - kind: state
        id: reboot
        title: orders has the port after a reboot too
        afterReboot: true
        facts: *orders
        advice: The other program's unit probably starts at boot, and takes the port first. Stopping a unit does not disable it. orders must stay enabled.
      - kind: question
        ask: Which unit had taken the port?
        answers: ["<<= demo >>", "<<= demo >>.service"]
        attempts: 5
        advice: Give the name of the unit, which is not that of its program.

  - title: Permission denied
    prepare:
      web1: |
        . /opt/grader/tickets.sh
        forget invoices.service
        end invoices
        account invoices
        groupadd --force <<= team >>
        id noor &> /dev/null || useradd --create-home --shell /bin/bash noor
        usermod --append --groups <<= team >> noor
        rm -rf /etc/invoices /srv/office
        echo 'not-a-real-key' | put 600 <<= bank_key >>
        install -d -m 755 /srv/office
        install -d -m 2770 -g <<= team >> /srv/office/books /srv/office/books/invoices
        echo 'Tea, 40 boxes' | put 660 /srv/office/books/invoices/0001.txt
        chgrp <<= team >> /srv/office/books/invoices/0001.txt
        put 755 /opt/shop/invoices <<'END'
        #!/usr/bin/python3
        import os, web

        KEY = "<<= bank_key >>"
        FOLDER = "/srv/office/books/invoices"


        def status():
            open(KEY).close()
            os.listdir(FOLDER)
            if not os.access(FOLDER, os.W_OK | os.X_OK):
                raise PermissionError(f"No permission to write in {FOLDER}")
            return "Invoices: ready"


        web.serve({8030: status})
        END
        unit invoices "Invoices for the shop's customers" User=invoices
        launch invoices
        curl -s -m 2 http://localhost:8030/ || true
    solve:
      - ssh web1 sudo chgrp invoices <<= bank_key >>
      - ssh web1 sudo chmod 640 <<= bank_key >>
      - ssh web1 sudo usermod --append --groups <<= team >> invoices
      - ssh web1 sudo systemctl restart invoices
    checks:
      - kind: state
        id: now
        title: invoices works, as its own user
        facts: &invoices
          - machines: [web1]
            service: invoices
            advice: Start it with systemctl. If it fails, `sudo journalctl -u invoices` says why.
          - machines: [web1]
            process: invoices
            owner: invoices
            advice: &not-root >-
              With root's user or group, the service can reach far more than its own files.
              Run it as invoices, and give that user only what it needs.
          - machines: [web1]
            run: ps -C invoices -o group=,supgrp:200=
            exit: any
            stdout: { lacks: [root] }
            advice: *not-root
          - machines: [web1]
            url: http://localhost:8030/
            contains: ["Invoices: ready"]
            advice: >-
              After each request, `sudo journalctl -u invoices` names what it was refused. A process gets a new group
              only when it is restarted.
      - kind: state
        id: private
        title: The files are open to those who need them, and to nobody else
        facts:
          - machines: [web1]
            run: sudo -u nobody test -r <<= bank_key >> -o -w <<= bank_key >>
            exit: 1
            advice: Every user can now read or change the bank's key. Take the rights of "others" away, and let the service in as owner or by a group.
          - machines: [web1]
            run: sudo -u nobody test -r /srv/office/books/invoices -o -w /srv/office/books/invoices -o -w /srv/office/books
            exit: 1
            advice: Every user can now read or change the invoices. Take the rights of "others" away, and let the service in by a group.
          - machines: [web1]
            run: sudo -u noor test -r /srv/office/books/invoices/0001.txt -a -w /srv/office/books/invoices
            advice: Noor can no longer work on the invoices. She got in by the folders' group, so they must keep it, with its rights.
      - kind: state
        id: reboot
        title: invoices works after a reboot
        afterReboot: true
        facts: *invoices
        advice: The running service still has the user and groups that it started with. Restart it to see what a boot would do, and keep it enabled.

  - title: A runaway process
    prepare:
      web1: |
        . /opt/grader/tickets.sh
        forget rc-local.service
        end keep-alive <<= runaway >> label-printer
        account jobs
        put 755 /opt/jobs/keep-alive <<'END'
        #!/bin/sh
        # keep-alive PROGRAM: runs it in the background, and again whenever it ends.
        while true; do
          "$1"
          sleep 1
        done < /dev/null > /dev/null 2>&1 &
        END
        put 755 /opt/jobs/label-printer <<'END'
        #!/bin/sh
        # Waits for parcels, and prints their labels.
        while sleep 3600; do :; done
        END
        # A class shares its server, so this takes a thirtieth of a core. On an idle machine, that is the top of `top`.
        put 755 /opt/jobs/<<= runaway >> <<'END'
        #!/usr/bin/python3
        """Sends prices to a supplier that closed long ago, and never gives up."""
        import os, time

        os.nice(19)
        while True:
            until = time.process_time() + 0.01
            while time.process_time() < until:
                pass
            time.sleep(0.3)
        END
        # The learner may have used this file for another ticket.
        theirs=$(grep -sEv '^\s*(#|exit|$)|/opt/jobs/' /etc/rc.local || true)
        put 755 /etc/rc.local <<END
        #!/bin/sh
        # Runs at the end of each boot.
        setpriv --reuid jobs --regid jobs --init-groups /opt/jobs/keep-alive /opt/jobs/label-printer
        setpriv --reuid jobs --regid jobs --init-groups /opt/jobs/keep-alive /opt/jobs/<<= runaway >>
        $theirs
        exit 0
        END
        systemctl daemon-reload
        systemctl start rc-local
    solve:
      - ssh web1 sudo sed -i /<<= runaway >>/d /etc/rc.local
      - ssh web1 sudo systemctl restart rc-local
    checks:
      # Hidden, since a failure would name the process that the learner is to find.
      - kind: state
        id: now
        title: The runaway process is gone, with what restarts it
        hidden: true
        facts: &no-runaway
          - machines: [web1]
            process: keep-alive
            args: <<= runaway >>
            absent: true
            advice: The runaway still runs, or is about to run again. A process that comes back is started by another one, so look at its parent.
          - machines: [web1]
            process: <<= runaway >>
            absent: true
            advice: Nothing restarts it now, but the process itself is still there. Ending a parent does not end its child.
      - kind: state
        id: printer
        title: The label printer still runs
        facts: &printer
          - machines: [web1]
            process: label-printer
            owner: jobs
            advice: You ended more than the runaway. Start label-printer again in the way that a boot does, or begin anew with `lab start 4`.
      - kind: state
        id: reboot
        title: The runaway stays away after a reboot
        hidden: true
        afterReboot: true
        facts: *no-runaway
        advice: Something starts it at each boot. `systemctl status PID` names the unit that a process came from, and that unit runs a file.
      - kind: state
        id: printer-reboot
        title: The label printer is back after a reboot
        afterReboot: true
        facts: *printer
        advice: What started the runaway at boot starts the label printer too. Take out only the runaway's part.
      - kind: question
        ask: What is the runaway program called?
        answers: ["<<= runaway >>", "/opt/jobs/<<= runaway >>"]
        advice: Give its whole name, which `top` may cut short. It is not the interpreter, nor the script that restarted it.

  - title: The backup never runs
    prepare:
      web1: |
        . /opt/grader/tickets.sh
        forget backup.timer backup.service
        rm -rf /var/backups/shop
        echo 'tea,40' | put 644 /srv/sales/today.csv
        put 644 /opt/shop/backup <<'END'
        #!/bin/sh
        set -e
        mkdir -p /var/backups/shop
        tar -czf /var/backups/shop/sales.tar.gz -C /srv sales
        if [ -n "$INVOCATION_ID" ]; then by=systemd; else by=hand; fi
        echo "started by $by" >> /var/backups/shop/runs
        echo "The sales are saved."
        END
        put 644 /etc/systemd/system/backup.service <<'END'
        [Unit]
        Description=Backup of the sales

        [Service]
        Type=oneshot
        ExecStart=/opt/shop/backup
        END
        put 644 /etc/systemd/system/backup.timer <<'END'
        [Unit]
        Description=Nightly backup of the sales

        [Timer]
        OnCalendar=<<= old_date >> <<= backup_time >>

        [Install]
        WantedBy=timers.target
        END
        systemctl daemon-reload
    solve:
      - ssh web1 sudo sed -i 's/<<= old_date >>.//' /etc/systemd/system/backup.timer
      - ssh web1 sudo chmod +x /opt/shop/backup
      - ssh web1 sudo systemctl enable --now backup.timer
      - ssh web1 sudo systemctl start backup.service
    checks:
      - kind: state
        id: timer
        title: backup.timer will fire every night
        facts: &timer
          - machines: [web1]
            service: backup.timer
            advice: A timer fires only while the timer itself is started. Running its job by hand makes one backup, and none tomorrow.
          - machines: [web1]
            run: systemctl show -P TimersCalendar backup.timer | cut -d ';' -f 1
            stdout: { contains: ["OnCalendar=*-*-* <<= backup_time >>:00"] }
            advice: >-
              The schedule that systemd has loaded is not every day at the ticket's time. Try yours with `systemd-analyze calendar`.
              After an edit, run `sudo systemctl daemon-reload`.
          - machines: [web1]
            run: systemctl show -P Triggers backup.timer
            stdout: { lines: [backup.service] }
            advice: The timer must start backup.service.
      - kind: state
        id: job
        title: backup.service has made a backup
        facts:
          - machines: [web1]
            file: /var/backups/shop/runs
            contains: [started by systemd]
            advice: >-
              The service has never run to its end, and a script that works by hand may still fail there.
              Try `sudo systemctl start backup.service`, and read its journal.
          - machines: [web1]
            run: tar -tzf /var/backups/shop/sales.tar.gz
            stdout: { contains: [sales/today.csv] }
            advice: The backup is missing or has no sales in it. Run backup.service again, with its script as it was.
      - kind: state
        id: reboot
        title: The timer is set after a reboot
        afterReboot: true
        facts: *timer
        advice: A timer that is started but not enabled is gone after a boot. Enable the timer, not its service, and keep its schedule under /etc.

  - title: Locked out
    prepare:
      desk: |
        set -e
        id <<= user >> &> /dev/null || useradd --create-home --shell /bin/bash <<= user >>
        rm -rf /home/<<= user >>/.ssh
        mkdir -p /home/<<= user >>/.ssh
        bash /opt/grader/make-key <<= user >> /home/<<= user >>/.ssh/id_ed25519 > /home/<<= user >>/.ssh/id_ed25519.pub
        chown -R <<= user >>: /home/<<= user >>
      web1: |
        . /opt/grader/tickets.sh
        home=/home/<<= user >>
        id <<= user >> &> /dev/null || useradd <<= user >>
        usermod --shell /bin/bash --groups "" --expiredate <<= old_date >> <<= user >>
        rm -rf $home
        install -d -m 755 $home
        install -d -m 700 $home/.ssh
        bash /opt/grader/make-key <<= user >> $home/key | put 600 $home/.ssh/authorized_keys
        rm $home/key
        echo 'Prices for the spring: tea 4, coffee 5' > $home/prices.txt
        chown -R <<= user >>: $home
        chmod a+rwX $home/<<= loose >>
        for file in $(grep -rlis '^\s*StrictModes' /etc/ssh/sshd_config{,.d}); do
          sed -i '/^\s*StrictModes/Id' "$file"
          systemctl try-reload-or-restart ssh
        done
        systemctl start ssh
    solve:
      - ssh web1 sudo chage --expiredate -1 <<= user >>
      - ssh web1 sudo chmod go-rwx /home/<<= user >>/<<= loose >>
    checks:
      - kind: state
        id: login
        title: Your colleague can log in from desk
        facts:
          - machines: [desk]
            run: sudo -u <<= user >> ssh web1 id -un
            stdout: { lines: ["<<= user >>"] }
            advice: >-
              The client is told little. The reason is on web1, in `sudo journalctl -t sshd-session`, and there may be
              another behind the first.
      - kind: state
        id: safe
        title: The account is whole, and no less safe than others
        facts:
          - machines: [web1]
            run: sshd -T | grep strictmodes
            stdout: { lines: [strictmodes yes] }
            advice: StrictModes protects every account from keys that someone else has put there. Turn it on again, and mend what it objects to.
          - machines: [web1]
            run: find /home/<<= user >> ! -type l -perm -o+w
            exit: any
            stdout: { lines: [] }
            advice: Any user can still write there, and so could take over the account.
          - machines: [web1]
            file: /home/<<= user >>/prices.txt
            owner: <<= user >>
            contains: [Prices for the spring]
            advice: Your colleague's work is lost, or is no longer theirs. Mend the account instead of making a new one. `lab start 6` brings the file back.
          - machines: [web1]
            run: id -nG <<= user >>
            stdout: { lacks: [sudo, root] }
            advice: Logging in needs no administrator's rights. Take the account out of that group.

  - title: The firewall
    prepare:
      web1: |
        . /opt/grader/tickets.sh
        [ -x /usr/sbin/nft ] || apt-get install --yes --reinstall nftables
        forget stock.service nftables.service
        end stock
        account stock
        put 755 /opt/shop/stock <<'END'
        #!/usr/bin/python3
        import web

        web.serve({
            <<= stock_port >>: lambda: "Stock: 40 boxes of tea",
            <<= admin_port >>: lambda: "Stock admin: no password needed",
        })
        END
        unit stock "Stock list" User=stock
        put 755 /etc/nftables.conf <<'END'
        #!/usr/sbin/nft -f

        flush ruleset

        table inet filter {
            chain input {
                type filter hook input priority filter; policy accept;
                iif "lo" accept
                ct state established,related accept
                meta l4proto { icmp, ipv6-icmp } accept
                tcp dport 22 accept comment "ssh"
                tcp dport 80 accept comment "shop"
                tcp dport <<= old_port >> accept comment "stock"
                reject with tcp reset
                reject
            }
        }
        END
        launch nftables stock
    solve:
      - ssh web1 sudo sed -i s/<<= old_port >>/<<= stock_port >>/ /etc/nftables.conf
      - ssh web1 sudo systemctl reload nftables
    checks:
      - kind: state
        id: now
        title: desk reaches the stock list, and not its admin page
        facts: &stock
          - machines: [web1]
            url: http://localhost:<<= stock_port >>/
            contains: ["Stock:"]
            advice: The stock list must run, and stay on this port. The office knows no other.
          - machines: [web1]
            url: http://localhost:<<= admin_port >>/
            contains: [Stock admin]
            advice: The admin page must still work on web1 itself.
          - machines: [desk]
            run: curl -s -m 2 http://web1:<<= stock_port >>/
            stdout: { contains: ["Stock:"] }
            advice: >-
              The firewall still turns desk away. `sudo nft list ruleset` shows the rules in force: an edited file counts only
              once it is loaded, and a rule below a reject is never reached.
          - machines: [desk]
            run: curl -s -m 2 http://web1:<<= admin_port >>/
            exit: nonzero
            advice: The admin page is now open to other machines. Keep the firewall and its rejects, and open only the one port.
      - kind: state
        id: reboot
        title: The firewall is the same after a reboot
        afterReboot: true
        facts: *stock
        advice: Rules that you give to nft are only in the kernel's memory. At boot the service nftables, if it is enabled, loads /etc/nftables.conf.

  - title: Fixed until the next reboot
    prepare:
      web1: |
        . /opt/grader/tickets.sh
        forget payments.service
        end payments
        account payments
        # Other places in which a learner may have made the fix last.
        for file in $(grep -rlsE 'payments|<<= spool >>' /etc/tmpfiles.d /usr/lib/tmpfiles.d /etc/rc.local /etc/cron.d /etc/crontab /var/spool/cron); do
          sed -i -E '\%payments|<<= spool >>%d' "$file"
        done
        put 755 /opt/shop/payments <<'END'
        #!/usr/bin/python3
        import os, sys, web

        SPOOL = os.environ["SPOOL"]
        TERMINAL = os.environ["TERMINAL"]

        if not os.access(SPOOL, os.W_OK):
            sys.exit(f"The folder {SPOOL} is missing, or this user may not write in it")
        web.serve({8080: lambda: f"Payments: terminal {TERMINAL}"})
        END
        unit payments "Card payments" User=payments Environment=SPOOL=/run/<<= spool >> Environment=TERMINAL=0000
        printf '[Service]\nEnvironment=TERMINAL=<<= terminal >>\n' | put 644 /run/systemd/system/payments.service.d/override.conf
        rm -rf /run/<<= spool >>
        install -d -m 750 -o payments -g payments /run/<<= spool >>
        systemctl daemon-reload
        systemctl start payments
    solve:
      - ssh web1 sudo sed -i s/TERMINAL=0000/TERMINAL=<<= terminal >>/ /etc/systemd/system/payments.service
      - echo 'd /run/<<= spool >> 0750 payments payments' | ssh web1 sudo tee /etc/tmpfiles.d/payments.conf
      - ssh web1 sudo systemd-tmpfiles --create payments.conf
      - ssh web1 sudo systemctl enable --now payments
    checks:
      - kind: state
        id: now
        title: payments works now
        facts:
          - &payments-runs
            machines: [web1]
            service: payments
            advice: Start it with systemctl. If it fails, `sudo journalctl -u payments` says why.
          - &payments-user
            machines: [web1]
            process: payments
            owner: payments
            advice: It handles money, so it must not run as root. Give its own user what it needs.
          - &payments-terminal
            machines: [web1]
            url: http://localhost:8080/
            contains: ["terminal <<= terminal >>"]
            advice: It runs without the ticket's terminal number. After you change a unit, run `sudo systemctl daemon-reload` and restart it.
      - kind: state
        id: started
        title: A boot starts payments
        afterReboot: true
        facts:
          - { machines: [web1], run: systemctl show -P ActiveState payments, stdout: { lacks: [inactive] } }
        advice: Nothing starts it at boot. Starting a service does not enable it, and `--runtime` lasts only until the next boot.
      - kind: state
        id: survives
        title: payments has what it needs after a boot
        afterReboot: true
        facts: [*payments-runs, *payments-user]
        advice: >-
          The boot starts it, and it fails. It needs a folder that its user may write in, and a boot empties /run and /tmp.
          Have that folder made at each boot.
      - kind: state
        id: setting
        title: payments keeps its terminal number
        afterReboot: true
        facts: [*payments-terminal]
        advice: The right number is set in a place that a boot empties. `systemctl cat payments` shows which file each setting comes from.
      - kind: question
        ask: A service is stopped and disabled. You run `systemctl enable` on it, with no option. When does it run?
        choices:
          - At once, until the next boot
          - At once, and after each boot
          - From the next boot on
          - After the next daemon-reload
          - Never, until someone starts it
        answers: [From the next boot on]
        attempts: 3
        advice: Read what `systemctl enable` prints. It makes a link, and does nothing else.
