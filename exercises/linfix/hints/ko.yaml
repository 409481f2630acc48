1:
  now:
    - |
      `sudo nginx -t`를 실행하십시오. 첫 줄에 nginx가 모르는 단어와 파일, 줄 번호가 나옵니다.
    - |
      그 파일을 같은 폴더의 다른 파일과 비교하십시오.

      ```sh
      tail /etc/nginx/shop.d/*
      ```
    - |
      그 파일 2번째 줄의 `<<= typo >>` 부분은 `alias`여야 합니다. `sudo nano`로 고치고 `sudo systemctl restart nginx`를 실행하십시오. 파일을 지웠다면 `lab start 1`로 되돌릴 수 있습니다.
  reboot:
    - |
      nginx는 활성화되어 있고 파일이 올바를 때만 부팅 때 시작됩니다. `sudo nginx -t`와 `sudo systemctl enable nginx`를 실행하십시오.
  question:
    - |
      저널에는 파일 이름이 든 오류가 남아 있습니다.

      ```sh
      sudo journalctl -u nginx --no-pager | grep emerg
      ```

2:
  now:
    - |
      `sudo ss -ltnp`에서 <<= orders_port >>번 포트의 줄을 찾아 `pid=`를 적어 두십시오.
    - |
      `systemctl status PID`의 첫 줄에 그 프로세스의 유닛 이름이 나옵니다. 프로세스가 아니라 유닛을 중지하십시오. 그러지 않으면 systemd가 다시 시작합니다.
    - |
      그 유닛의 이름으로 다음을 실행합니다.

      ```sh
      sudo systemctl disable --now UNIT
      sudo systemctl restart orders
      ```
  reboot:
    - |
      두 서비스 중 어느 것이 부팅 때 시작됩니까?

      ```sh
      systemctl list-unit-files --type service --state enabled
      ```
    - |
      다른 쪽 유닛에 `sudo systemctl disable UNIT`을 실행하고, `sudo systemctl enable orders`도 실행하십시오.
  question:
    - |
      저널에는 유닛이 설명과 함께 남아 있습니다.

      ```sh
      sudo journalctl --no-pager | grep Preview
      ```

3:
  now:
    - |
      페이지를 요청한 뒤 저널의 마지막 줄을 읽으십시오. 거기 나온 경로를 `sudo namei -l`에 줍니다. `invoices` 사용자는 어디에서 막힙니까?
    - |
      거부되는 것은 두 가지입니다. 키는 root만의 것이므로 서비스의 그룹을 지정하고 그 그룹에 읽기를 허용합니다. 청구서는 한 그룹 전용 폴더에 있습니다. `id noor`와 `id invoices`를 비교하십시오.
    - |
      ```sh
      sudo chgrp invoices <<= bank_key >>
      sudo chmod 640 <<= bank_key >>
      sudo usermod -aG <<= team >> invoices
      sudo systemctl restart invoices
      ```

      유닛이나 다른 권한을 바꿨다면 먼저 `lab start 3`을 실행하십시오.
  private:
    - |
      소유자, 그룹, 각 모드의 마지막 세 글자를 보십시오.

      ```sh
      sudo ls -lR /etc/invoices /srv/office
      ```
    - |
      `lab start 3`으로 권한을 되돌립니다. 그런 다음 폴더는 그대로 두고 서비스의 사용자를 폴더의 그룹에 추가하십시오. 키는 그룹을 `invoices`로, 모드를 640으로 합니다.
  reboot:
    - |
      `sudo systemctl daemon-reload`와 `sudo systemctl restart invoices`를 실행하고 페이지를 다시 시험하십시오. 서비스는 여전히 활성화되어 있습니까?

4:
  now:
    - |
      `top` 첫 행의 PID를 적어 두고 `ps -e --forest -o pid,ppid,cmd`에서 찾으십시오. 그 바로 윗줄에는 무엇이 있습니까?
    - |
      부모는 `keep-alive`라는 스크립트이고, 이것이 프로세스를 다시 시작합니다. 같은 것이 둘 있는데 하나는 라벨 프린터용입니다. 다른 하나를 PID로 kill한 다음 폭주 프로세스를 kill하십시오.
  printer:
    - |
      `sudo systemctl restart rc-local`은 작업을 끝낸 뒤 `/etc/rc.local`에 적힌 것을 시작합니다. 라벨 프린터의 줄을 지웠다면 `lab start 4`로 되돌릴 수 있습니다.
  reboot:
    - |
      라벨 프린터는 폭주 프로세스와 같은 방법으로 시작됩니다. 어느 유닛에 속하고 그 유닛이 어느 파일을 실행하는지 보십시오.

      ```sh
      systemctl status $(pgrep label-printer)
      ```
    - |
      `/etc/rc.local`에서 폭주 프로세스의 줄은 지우고 라벨 프린터의 줄은 남기십시오. 파일은 계속 실행 가능해야 합니다.
  question:
    - |
      지우지 않았다면 파일은 `/opt/jobs`에 있습니다. `lab start 4`를 실행하면 장애와 함께 돌아옵니다.

5:
  timer:
    - |
      `systemctl status backup.timer`는 `active (waiting)`이어야 합니다. 파일의 `OnCalendar=` 값을 `systemd-analyze calendar`에 주십시오. 다음 실행은 언제입니까?
    - |
      타이머는 시작된 적이 없고, 일정은 과거의 하루뿐입니다. `/etc/systemd/system/backup.timer`의 일정을 `OnCalendar=*-*-* <<= backup_time >>` 줄로 바꾸고 다음을 실행합니다.

      ```sh
      sudo systemctl daemon-reload
      sudo systemctl restart backup.timer
      ```
  job:
    - |
      `sudo systemctl start backup.service`를 실행하고 저널을 읽으십시오. 그런 다음 `ExecStart`의 프로그램을 `ls -l`로 봅니다.
    - |
      스크립트에 실행 권한이 없습니다.

      ```sh
      sudo chmod +x /opt/shop/backup
      sudo systemctl start backup.service
      ```
  reboot:
    - |
      `sudo systemctl enable backup.timer`를 실행하십시오. `.timer`를 빼면 systemctl은 서비스의 이름으로 여깁니다.

6:
  login:
    - |
      로그인을 시도한 다음 로그에서 `<<= user >>` 사용자를 찾으십시오.

      ```sh
      sudo journalctl -t sshd-session --no-pager | grep <<= user >>
      ```
    - |
      막힌 관문은 둘입니다. 첫 번째 출력에서는 기타 사용자의 `w`를, 두 번째에서는 날짜를 찾으십시오.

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
      `lab start 6`으로 계정과 서버 설정을 되돌립니다. 수리에는 `chmod`와 `chage`만 있으면 됩니다.

7:
  now:
    - |
      <<= stock_port >>번 포트로 가는 패킷을 `sudo nft list ruleset`의 위에서부터 따라가 보십시오. 처음 들어맞는 규칙은 무엇입니까? 재고 목록용 규칙의 포트는 몇 번입니까?
    - |
      `/etc/nftables.conf`에서 <<= old_port >>번을 <<= stock_port >>번으로 바꾸고 `sudo systemctl restart nftables`를 실행하십시오. 그 파일에서 규칙을 지웠다면 `lab start 7`로 되돌릴 수 있습니다.
  reboot:
    - |
      `sudo nft list ruleset`과 `/etc/nftables.conf`를 비교하십시오. 부팅 뒤에 남는 것은 파일뿐입니다.
    - |
      규칙을 `/etc/nftables.conf`의 reject보다 위에 적으십시오. 그런 다음 `sudo systemctl enable nftables`와 `sudo systemctl restart nftables`를 실행합니다.

8:
  now:
    - |
      재부팅했다면 지금 보는 것이 Sam이 보던 상태입니다. `sudo systemctl restart payments`를 실행하고 저널을 읽으십시오. `systemctl cat payments`의 설정을 티켓과 비교합니다.
    - |
      `lab start 8`을 실행하면 Sam이 남긴, 동작하는 상태로 돌아갑니다.
  started:
    - |
      `systemctl is-enabled payments`는 무엇이라고 답합니까?
    - |
      `sudo systemctl enable payments`를 실행하십시오. 부팅하면 사라지는 세 가지 중 하나입니다.
  survives:
    - |
      `systemctl cat payments`의 `SPOOL`에 폴더가 적혀 있습니다. 부팅 뒤에 그것을 누가 만듭니까?
    - |
      `/etc/systemd/system/payments.service`의 `[Service]` 아래에 다음 줄을 추가하고 `sudo systemctl daemon-reload`를 실행하십시오.

      ```ini
      RuntimeDirectory=<<= spool >>
      ```
  setting:
    - |
      `systemctl cat payments`에는 `TERMINAL`이 두 번 설정되어 있습니다. 올바른 번호가 든 파일은 어디에 있습니까?
    - |
      `/etc/systemd/system/payments.service`에서 `0000`을 `<<= terminal >>` 값으로 바꾸고 `sudo systemctl daemon-reload`를 실행하십시오.
  question:
    - |
      답은 `man systemctl`의 `enable` 항목에 있습니다. `--now` 옵션은 왜 있을까요?
