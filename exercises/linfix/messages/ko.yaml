# 이 번역은 AI 모델이 작성했습니다. (Model-written translation.)
nginx serves the shop and its offer: nginx가 상점과 특가 페이지를 제공함
"`systemctl status nginx` says why. Once the cause is gone, start it with systemctl: a web server that you start by hand is not the service.": 이유는 `systemctl status nginx`에 나옵니다. 원인을 없앤 뒤 systemctl로 시작하세요. 손으로 시작한 웹 서버는 서비스가 아닙니다.
nginx runs, but without the shop's own site. `lab start 1` brings back any file that you removed.: nginx는 실행 중이지만 상점의 사이트가 없습니다. 지운 파일은 `lab start 1`로 되돌릴 수 있습니다.
The offer is missing. Taking the bad line or its file away lets nginx start, but the page needs that line. Correct it, and reload nginx.: 특가 페이지가 없습니다. 잘못된 줄이나 그 파일을 없애면 nginx는 시작되지만, 페이지에는 그 줄이 필요합니다. 줄을 고치고 nginx를 reload하세요.
The shop is back after a reboot: 재부팅 뒤에도 상점이 열림
A boot starts only enabled services, with the files as they are now. Try `sudo nginx -t` and `systemctl is-enabled nginx`.: 부팅 때는 활성화된 서비스만 지금의 파일로 시작됩니다. `sudo nginx -t`와 `systemctl is-enabled nginx`를 실행해 보세요.
Give the file's name, as nginx's error had it. The journal still has that error.: nginx의 오류에 나온 파일 이름을 답하세요. 그 오류는 저널에 남아 있습니다.
Which file had the mistake?: 어느 파일에 실수가 있었습니까?
orders answers on its own port: orders가 제 포트에서 응답함
It cannot start while another program has its port, and a program that is only killed may be started again at once. When the port is free, start orders with systemctl.: 다른 프로그램이 포트를 쓰는 동안에는 시작할 수 없고, kill만 한 프로그램은 곧바로 다시 시작될 수 있습니다. 포트가 비면 systemctl로 orders를 시작하세요.
The tills know only this port, so orders cannot move to another. The other program has to give way.: 계산대는 이 포트만 알기 때문에 orders를 다른 포트로 옮길 수 없습니다. 다른 프로그램이 비켜야 합니다.
orders has the port after a reboot too: 재부팅 뒤에도 orders가 포트를 차지함
The other program's unit probably starts at boot, and takes the port first. Stopping a unit does not disable it. orders must stay enabled.: 다른 프로그램의 유닛이 부팅 때 시작되어 포트를 먼저 차지하는 것 같습니다. 유닛은 중지해도 비활성화되지 않습니다. orders는 활성화된 채로 두세요.
Give the name of the unit, which is not that of its program.: 유닛의 이름을 답하세요. 프로그램의 이름과는 다릅니다.
Which unit had taken the port?: 어느 유닛이 포트를 차지했습니까?
invoices works, as its own user: invoices가 전용 사용자로 동작함
Start it with systemctl. If it fails, `sudo journalctl -u invoices` says why.: systemctl로 시작하세요. 실패하면 `sudo journalctl -u invoices`에 이유가 나옵니다.
With root's user or group, the service can reach far more than its own files. Run it as invoices, and give that user only what it needs.: root의 사용자나 그룹으로는 서비스가 자기 파일보다 훨씬 많은 것에 접근할 수 있습니다. invoices로 실행하고 그 사용자에게 필요한 것만 주세요.
After each request, `sudo journalctl -u invoices` names what it was refused. A process gets a new group only when it is restarted.: 요청할 때마다 무엇이 거부되었는지 `sudo journalctl -u invoices`에 나옵니다. 프로세스는 다시 시작해야만 새 그룹을 받습니다.
The files are open to those who need them, and to nobody else: 필요한 사람만 파일에 접근할 수 있음
Every user can now read or change the bank's key. Take the rights of "others" away, and let the service in as owner or by a group.: 이제 모든 사용자가 은행 키를 읽거나 바꿀 수 있습니다. "기타"의 권한을 없애고, 서비스에는 소유자나 그룹으로 허용하세요.
Every user can now read or change the invoices. Take the rights of "others" away, and let the service in by a group.: 이제 모든 사용자가 청구서를 읽거나 바꿀 수 있습니다. "기타"의 권한을 없애고, 서비스에는 그룹으로 허용하세요.
Noor can no longer work on the invoices. She got in by the folders' group, so they must keep it, with its rights.: Noor가 더는 청구서를 다룰 수 없습니다. Noor는 폴더의 그룹으로 접근했으므로 그 그룹과 권한을 유지해야 합니다.
invoices works after a reboot: 재부팅 뒤에도 invoices가 동작함
The running service still has the user and groups that it started with. Restart it to see what a boot would do, and keep it enabled.: 실행 중인 서비스는 시작할 때의 사용자와 그룹을 그대로 가지고 있습니다. 다시 시작해서 부팅 때 어떻게 될지 확인하고, 활성화된 채로 두세요.
The runaway process is gone, with what restarts it: 폭주 프로세스와 그것을 다시 시작하는 것이 없음
The runaway still runs, or is about to run again. A process that comes back is started by another one, so look at its parent.: 폭주 프로세스가 아직 실행 중이거나 곧 다시 실행됩니다. 되살아나는 프로세스는 다른 프로세스가 시작하는 것이니 부모를 살펴보세요.
Nothing restarts it now, but the process itself is still there. Ending a parent does not end its child.: 다시 시작하는 것은 없어졌지만 프로세스 자체가 남아 있습니다. 부모를 끝내도 자식은 끝나지 않습니다.
The label printer still runs: 라벨 프린터가 계속 실행됨
You ended more than the runaway. Start label-printer again in the way that a boot does, or begin anew with `lab start 4`.: 폭주 프로세스 말고 다른 것까지 끝냈습니다. 부팅 때와 같은 방법으로 label-printer를 시작하거나 `lab start 4`로 다시 시작하세요.
The runaway stays away after a reboot: 재부팅 뒤에도 폭주 프로세스가 나타나지 않음
Something starts it at each boot. `systemctl status PID` names the unit that a process came from, and that unit runs a file.: 부팅할 때마다 무언가가 그것을 시작합니다. `systemctl status PID`로 프로세스가 나온 유닛을 알 수 있고, 그 유닛이 어떤 파일을 실행합니다.
The label printer is back after a reboot: 재부팅 뒤에도 라벨 프린터가 실행됨
What started the runaway at boot starts the label printer too. Take out only the runaway's part.: 부팅 때 폭주 프로세스를 시작하던 것이 라벨 프린터도 시작합니다. 폭주 프로세스의 부분만 빼세요.
Give its whole name, which `top` may cut short. It is not the interpreter, nor the script that restarted it.: 이름 전체를 답하세요. `top`에서는 잘릴 수 있습니다. 인터프리터나 그것을 다시 시작하던 스크립트의 이름이 아닙니다.
What is the runaway program called?: 폭주한 프로그램의 이름은 무엇입니까?
backup.timer will fire every night: backup.timer가 매일 밤 동작함
A timer fires only while the timer itself is started. Running its job by hand makes one backup, and none tomorrow.: 타이머는 타이머 자체가 시작되어 있을 때만 동작합니다. 작업을 손으로 실행하면 백업이 한 번 생길 뿐, 내일은 생기지 않습니다.
The schedule that systemd has loaded is not every day at the ticket's time. Try yours with `systemd-analyze calendar`. After an edit, run `sudo systemctl daemon-reload`.: systemd가 읽어 들인 일정이 매일 티켓의 시각으로 되어 있지 않습니다. `systemd-analyze calendar`로 시험해 보세요. 편집한 뒤에는 `sudo systemctl daemon-reload`를 실행합니다.
The timer must start backup.service.: 타이머는 backup.service를 시작해야 합니다.
backup.service has made a backup: backup.service가 백업을 만들었음
The service has never run to its end, and a script that works by hand may still fail there. Try `sudo systemctl start backup.service`, and read its journal.: 서비스가 끝까지 실행된 적이 없습니다. 손으로는 되는 스크립트도 서비스에서는 실패할 수 있습니다. `sudo systemctl start backup.service`를 실행하고 저널을 읽어 보세요.
The backup is missing or has no sales in it. Run backup.service again, with its script as it was.: 백업이 없거나 매출이 들어 있지 않습니다. 스크립트를 원래대로 두고 backup.service를 다시 실행하세요.
The timer is set after a reboot: 재부팅 뒤에도 타이머가 대기함
A timer that is started but not enabled is gone after a boot. Enable the timer, not its service, and keep its schedule under /etc.: 시작만 하고 활성화하지 않은 타이머는 부팅하면 사라집니다. 서비스가 아니라 타이머를 활성화하고, 일정은 /etc 아래에 두세요.
Your colleague can log in from desk: 동료가 desk에서 로그인할 수 있음
The client is told little. The reason is on web1, in `sudo journalctl -t sshd-session`, and there may be another behind the first.: 클라이언트에는 거의 알려 주지 않습니다. 이유는 web1의 `sudo journalctl -t sshd-session`에 있으며, 첫 번째 뒤에 다른 이유가 더 있을 수 있습니다.
The account is whole, and no less safe than others: 계정이 온전하고 다른 계정만큼 안전함
StrictModes protects every account from keys that someone else has put there. Turn it on again, and mend what it objects to.: StrictModes는 남이 넣어 둔 키로부터 모든 계정을 보호합니다. 다시 켜고, 지적받은 부분을 고치세요.
Any user can still write there, and so could take over the account.: 아직 어느 사용자나 그곳에 쓸 수 있어서 계정을 빼앗을 수 있습니다.
Your colleague's work is lost, or is no longer theirs. Mend the account instead of making a new one. `lab start 6` brings the file back.: 동료의 파일이 사라졌거나 더는 동료의 것이 아닙니다. 계정을 새로 만들지 말고 고치세요. 파일은 `lab start 6`으로 되돌릴 수 있습니다.
Logging in needs no administrator's rights. Take the account out of that group.: 로그인에는 관리자 권한이 필요 없습니다. 계정을 그 그룹에서 빼세요.
desk reaches the stock list, and not its admin page: desk가 재고 목록에는 접속하고 관리 페이지에는 접속하지 못함
The stock list must run, and stay on this port. The office knows no other.: 재고 목록은 이 포트에서 계속 실행되어야 합니다. 사무실은 다른 포트를 모릅니다.
The admin page must still work on web1 itself.: 관리 페이지는 web1 자신에게는 계속 동작해야 합니다.
"The firewall still turns desk away. `sudo nft list ruleset` shows the rules in force: an edited file counts only once it is loaded, and a rule below a reject is never reached.": 방화벽이 여전히 desk를 거부합니다. 적용 중인 규칙은 `sudo nft list ruleset`에 나옵니다. 편집한 파일은 읽어 들여야 적용되고, reject 아래의 규칙에는 도달하지 않습니다.
The admin page is now open to other machines. Keep the firewall and its rejects, and open only the one port.: 이제 관리 페이지가 다른 머신에 열려 있습니다. 방화벽과 reject는 그대로 두고 포트 하나만 여세요.
The firewall is the same after a reboot: 재부팅 뒤에도 방화벽이 같음
Rules that you give to nft are only in the kernel's memory. At boot the service nftables, if it is enabled, loads /etc/nftables.conf.: nft에 준 규칙은 커널의 메모리에만 있습니다. 부팅 때는 nftables 서비스가 활성화되어 있으면 /etc/nftables.conf를 읽어 들입니다.
payments works now: payments가 지금 동작함
Start it with systemctl. If it fails, `sudo journalctl -u payments` says why.: systemctl로 시작하세요. 실패하면 `sudo journalctl -u payments`에 이유가 나옵니다.
It handles money, so it must not run as root. Give its own user what it needs.: 돈을 다루므로 root로 실행하면 안 됩니다. 전용 사용자에게 필요한 것을 주세요.
It runs without the ticket's terminal number. After you change a unit, run `sudo systemctl daemon-reload` and restart it.: 티켓의 단말기 번호 없이 실행되고 있습니다. 유닛을 바꾼 뒤에는 `sudo systemctl daemon-reload`를 실행하고 다시 시작하세요.
A boot starts payments: 부팅 때 payments가 시작됨
Nothing starts it at boot. Starting a service does not enable it, and `--runtime` lasts only until the next boot.: 부팅 때 그것을 시작하는 것이 없습니다. 서비스는 시작해도 활성화되지 않으며, `--runtime`은 다음 부팅까지만 유효합니다.
payments has what it needs after a boot: 부팅 뒤에도 payments에 필요한 것이 있음
The boot starts it, and it fails. It needs a folder that its user may write in, and a boot empties /run and /tmp. Have that folder made at each boot.: 부팅 때 시작되지만 실패합니다. 서비스의 사용자가 쓸 수 있는 폴더가 필요한데, 부팅하면 /run과 /tmp가 비워집니다. 부팅할 때마다 그 폴더가 만들어지게 하세요.
payments keeps its terminal number: payments가 단말기 번호를 유지함
The right number is set in a place that a boot empties. `systemctl cat payments` shows which file each setting comes from.: 올바른 번호가 부팅하면 비워지는 곳에 설정되어 있습니다. 각 설정이 어느 파일에서 오는지는 `systemctl cat payments`에 나옵니다.
Read what `systemctl enable` prints. It makes a link, and does nothing else.: "`systemctl enable`의 출력을 읽어 보세요. 링크를 만들 뿐 다른 일은 하지 않습니다."
A service is stopped and disabled. You run `systemctl enable` on it, with no option. When does it run?: 중지되고 비활성화된 서비스에 옵션 없이 `systemctl enable`을 실행했습니다. 이 서비스는 언제 실행됩니까?
At once, until the next boot: 즉시, 다음 부팅까지만
At once, and after each boot: 즉시, 그리고 부팅할 때마다
From the next boot on: 다음 부팅부터
After the next daemon-reload: 다음 daemon-reload 뒤에
Never, until someone starts it: 누군가 시작하기 전에는 실행되지 않음
