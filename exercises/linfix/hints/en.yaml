1:
  now:
    - |
      Run `sudo nginx -t`. Its first line names a word that nginx does not know,
      and then a file and a line.
    - |
      Compare that file with the others in its folder:

      ```sh
      tail /etc/nginx/shop.d/*
      ```
    - |
      In line 2 of that file, `<<= typo >>` should be `alias`. Correct it with
      `sudo nano`, and run `sudo systemctl restart nginx`. If you removed the file,
      `lab start 1` brings it back.
  reboot:
    - |
      A boot starts nginx only if it is enabled and its files are sound. Run
      `sudo nginx -t` and `sudo systemctl enable nginx`.
  question:
    - |
      The journal still has the error, with the file's name:

      ```sh
      sudo journalctl -u nginx --no-pager | grep emerg
      ```

2:
  now:
    - |
      In `sudo ss -ltnp`, find the line with port <<= orders_port >>, and note its `pid=`.
    - |
      `systemctl status PID` names that process's unit in its first line. Stop the
      unit, not the process, or systemd starts it again.
    - |
      With that unit's name:

      ```sh
      sudo systemctl disable --now UNIT
      sudo systemctl restart orders
      ```
  reboot:
    - |
      Which of the two services does a boot start?

      ```sh
      systemctl list-unit-files --type service --state enabled
      ```
    - |
      Run `sudo systemctl disable UNIT` for the other one, and
      `sudo systemctl enable orders`.
  question:
    - |
      The journal remembers the unit by its description:

      ```sh
      sudo journalctl --no-pager | grep Preview
      ```

3:
  now:
    - |
      Ask for the page, and read the journal's last line. Give the path in it to
      `sudo namei -l`. Where on the way is the user `invoices` stopped?
    - |
      Two things are refused. The key belongs to root alone: give it the service's
      group, and let that group read. The invoices are in a folder that is only for
      one group: compare `id noor` with `id invoices`.
    - |
      ```sh
      sudo chgrp invoices <<= bank_key >>
      sudo chmod 640 <<= bank_key >>
      sudo usermod -aG <<= team >> invoices
      sudo systemctl restart invoices
      ```

      If you changed the unit or other rights, run `lab start 3` first.
  private:
    - |
      Look at the owners, the groups and the last three letters of each mode:

      ```sh
      sudo ls -lR /etc/invoices /srv/office
      ```
    - |
      `lab start 3` puts the rights back. Then leave the folders as they are, and
      add the service's user to their group. The key needs the group `invoices`,
      and the mode 640.
  reboot:
    - |
      Run `sudo systemctl daemon-reload` and `sudo systemctl restart invoices`, and
      try the page again. Is the service still enabled?

4:
  now:
    - |
      Note the PID in the first row of `top`, and find it in
      `ps -e --forest -o pid,ppid,cmd`. What is on the line above it?
    - |
      Its parent is a script, `keep-alive`, which starts it again. There are two of
      those, and one looks after the label printer. Kill the other one by its PID,
      and then the runaway.
  printer:
    - |
      `sudo systemctl restart rc-local` ends the jobs, and starts those that
      `/etc/rc.local` lists. If the label printer's line is gone from there,
      `lab start 4` brings it back.
  reboot:
    - |
      The label printer is started in the same way as the runaway was. See which
      unit it is in, and which file that unit runs:

      ```sh
      systemctl status $(pgrep label-printer)
      ```
    - |
      In `/etc/rc.local`, remove the runaway's line, and keep the label printer's.
      The file must stay executable.
  question:
    - |
      Its file is in `/opt/jobs`, unless you removed it. `lab start 4` brings it
      back, with the fault.

5:
  timer:
    - |
      `systemctl status backup.timer` should say `active (waiting)`. Give what its
      file has after `OnCalendar=` to `systemd-analyze calendar`. When is the next time?
    - |
      The timer was never started, and its schedule is a single day in the past. In
      `/etc/systemd/system/backup.timer`, write `OnCalendar=*-*-* <<= backup_time >>`. Then:

      ```sh
      sudo systemctl daemon-reload
      sudo systemctl restart backup.timer
      ```
  job:
    - |
      Run `sudo systemctl start backup.service`, and read its journal. Then look at
      the program in its `ExecStart` with `ls -l`.
    - |
      The script is not executable:

      ```sh
      sudo chmod +x /opt/shop/backup
      sudo systemctl start backup.service
      ```
  reboot:
    - |
      Run `sudo systemctl enable backup.timer`. Without `.timer`, systemctl would
      take the name for the service's.

6:
  login:
    - |
      Try the login, and then look for `<<= user >>` in the log:

      ```sh
      sudo journalctl -t sshd-session --no-pager | grep <<= user >>
      ```
    - |
      Two gates are shut. Look for a `w` for others in the first output, and for a
      date in the second:

      ```sh
      sudo namei -l /home/<<= user >>/.ssh/authorized_keys
      sudo chage -l <<= user >>
      ```
    - |
      ```sh
      sudo chmod -R go-w /home/<<= user >>
      sudo chage --expiredate -1 <<= user >>
      ```
  safe:
    - |
      `lab start 6` puts the account and the server's settings back. The repair
      needs only `chmod` and `chage`.

7:
  now:
    - |
      Follow a packet for port <<= stock_port >> down `sudo nft list ruleset`. Which rule is the
      first that fits it? Which port does the rule for the stock list have?
    - |
      In `/etc/nftables.conf`, change <<= old_port >> to <<= stock_port >>, and run
      `sudo systemctl restart nftables`. If you removed rules from that file,
      `lab start 7` brings them back.
  reboot:
    - |
      Compare `sudo nft list ruleset` with `/etc/nftables.conf`. Only the file is
      there after a boot.
    - |
      Put your rule in `/etc/nftables.conf`, above the rejects. Then run
      `sudo systemctl enable nftables` and `sudo systemctl restart nftables`.

8:
  now:
    - |
      If you have rebooted, you now see what Sam saw. Run
      `sudo systemctl restart payments`, and read its journal. Compare the settings
      in `systemctl cat payments` with the ticket.
    - |
      `lab start 8` brings back the state that Sam left, in which it works.
  started:
    - |
      What does `systemctl is-enabled payments` say?
    - |
      Run `sudo systemctl enable payments`. That is one of three things that a boot undoes.
  survives:
    - |
      `systemctl cat payments` names a folder in `SPOOL`. Who makes it after a boot?
    - |
      Add this under `[Service]` in `/etc/systemd/system/payments.service`, and run
      `sudo systemctl daemon-reload`:

      ```ini
      RuntimeDirectory=<<= spool >>
      ```
  setting:
    - |
      `TERMINAL` is set twice in `systemctl cat payments`. Where is the file with
      the right number?
    - |
      In `/etc/systemd/system/payments.service`, change `0000` to `<<= terminal >>`, and run
      `sudo systemctl daemon-reload`.
  question:
    - |
      `man systemctl` has the answer under `enable`. Why is there an option `--now`?
