# この翻訳は AI モデルが作成したものです。(Model-written translation.)
nginx serves the shop and its offer: nginx がショップと特売のページを返す
"`systemctl status nginx` says why. Once the cause is gone, start it with systemctl: a web server that you start by hand is not the service.": 理由は `systemctl status nginx` でわかります。原因を取り除いたら systemctl で開始してください。手で開始した Web サーバーはサービスではありません。
nginx runs, but without the shop's own site. `lab start 1` brings back any file that you removed.: nginx は動いていますが、ショップのサイトがありません。削除したファイルは `lab start 1` で元に戻ります。
The offer is missing. Taking the bad line or its file away lets nginx start, but the page needs that line. Correct it, and reload nginx.: 特売のページがありません。誤った行やそのファイルを取り除けば nginx は開始しますが、ページにはその行が必要です。行を直し、nginx を reload してください。
The shop is back after a reboot: 再起動後もショップが開く
A boot starts only enabled services, with the files as they are now. Try `sudo nginx -t` and `systemctl is-enabled nginx`.: 起動時に開始されるのは有効化されたサービスだけで、現在のファイルが使われます。`sudo nginx -t` と `systemctl is-enabled nginx` を試してください。
Give the file's name, as nginx's error had it. The journal still has that error.: nginx のエラーに出ていたファイル名を答えてください。そのエラーはジャーナルに残っています。
Which file had the mistake?: 誤りがあったのはどのファイルですか。
orders answers on its own port: orders が本来のポートで応答する
It cannot start while another program has its port, and a program that is only killed may be started again at once. When the port is free, start orders with systemctl.: 別のプログラムがポートを使っている間は開始できません。また、kill しただけのプログラムはすぐに再開されることがあります。ポートが空いたら、systemctl で orders を開始してください。
The tills know only this port, so orders cannot move to another. The other program has to give way.: レジはこのポートしか知らないので、orders を別のポートに移すことはできません。もう一方のプログラムをどける必要があります。
orders has the port after a reboot too: 再起動後も orders がポートを使える
The other program's unit probably starts at boot, and takes the port first. Stopping a unit does not disable it. orders must stay enabled.: もう一方のプログラムのユニットが起動時に開始され、先にポートを取っているようです。ユニットは停止しても無効化されません。orders は有効化されたままにしてください。
Give the name of the unit, which is not that of its program.: ユニットの名前を答えてください。プログラムの名前とは違います。
Which unit had taken the port?: ポートを使っていたのはどのユニットですか。
invoices works, as its own user: invoices が専用のユーザーで動作する
Start it with systemctl. If it fails, `sudo journalctl -u invoices` says why.: systemctl で開始してください。失敗する場合、理由は `sudo journalctl -u invoices` でわかります。
With root's user or group, the service can reach far more than its own files. Run it as invoices, and give that user only what it needs.: root のユーザーやグループでは、サービスが自分のファイル以外にも広くアクセスできてしまいます。invoices として実行し、そのユーザーに必要な権限だけを与えてください。
After each request, `sudo journalctl -u invoices` names what it was refused. A process gets a new group only when it is restarted.: リクエストのたびに、何を拒否されたかが `sudo journalctl -u invoices` に出ます。プロセスが新しいグループを得るのは、restart したときだけです。
The files are open to those who need them, and to nobody else: 必要な人だけがファイルにアクセスできる
Every user can now read or change the bank's key. Take the rights of "others" away, and let the service in as owner or by a group.: すべてのユーザーが銀行の鍵を読むか変更できる状態です。「その他」の権限を外し、サービスには所有者かグループとして許可してください。
Every user can now read or change the invoices. Take the rights of "others" away, and let the service in by a group.: すべてのユーザーが請求書を読むか変更できる状態です。「その他」の権限を外し、サービスにはグループで許可してください。
Noor can no longer work on the invoices. She got in by the folders' group, so they must keep it, with its rights.: Noor が請求書を扱えなくなりました。Noor はフォルダーのグループでアクセスしていたので、そのグループと権限は残す必要があります。
invoices works after a reboot: 再起動後も invoices が動作する
The running service still has the user and groups that it started with. Restart it to see what a boot would do, and keep it enabled.: 動いているサービスは、開始時のユーザーとグループを持ったままです。restart すれば起動時にどうなるかがわかります。サービスは有効化されたままにしてください。
The runaway process is gone, with what restarts it: 暴走プロセスと、それを再開するものがない
The runaway still runs, or is about to run again. A process that comes back is started by another one, so look at its parent.: 暴走プロセスがまだ動いているか、すぐにまた動き出します。復活するプロセスは別のプロセスが開始しているので、親を調べてください。
Nothing restarts it now, but the process itself is still there. Ending a parent does not end its child.: 再開するものはなくなりましたが、プロセス自体が残っています。親を終了しても子は終了しません。
The label printer still runs: ラベルプリンターが動き続けている
You ended more than the runaway. Start label-printer again in the way that a boot does, or begin anew with `lab start 4`.: 暴走プロセス以外も終了させています。起動時と同じ方法で label-printer を開始するか、`lab start 4` でやり直してください。
The runaway stays away after a reboot: 再起動後も暴走プロセスが現れない
Something starts it at each boot. `systemctl status PID` names the unit that a process came from, and that unit runs a file.: 起動のたびに何かが開始しています。`systemctl status PID` でプロセスの元のユニットがわかり、そのユニットがあるファイルを実行しています。
The label printer is back after a reboot: 再起動後もラベルプリンターが動く
What started the runaway at boot starts the label printer too. Take out only the runaway's part.: 起動時に暴走プロセスを開始していたものは、ラベルプリンターも開始します。暴走プロセスの部分だけを取り除いてください。
Give its whole name, which `top` may cut short. It is not the interpreter, nor the script that restarted it.: 名前全体を答えてください。`top` では省略されることがあります。インタープリターや、再開していたスクリプトの名前ではありません。
What is the runaway program called?: 暴走したプログラムの名前は何ですか。
backup.timer will fire every night: backup.timer が毎晩動く
A timer fires only while the timer itself is started. Running its job by hand makes one backup, and none tomorrow.: タイマーは、タイマー自体が開始されている間だけ動きます。ジョブを手で実行しても、バックアップは 1 回だけで、明日は作られません。
The schedule that systemd has loaded is not every day at the ticket's time. Try yours with `systemd-analyze calendar`. After an edit, run `sudo systemctl daemon-reload`.: systemd が読み込んだスケジュールは、チケットの時刻に毎日、になっていません。`systemd-analyze calendar` で試してください。編集後は `sudo systemctl daemon-reload` を実行します。
The timer must start backup.service.: タイマーは backup.service を開始する必要があります。
backup.service has made a backup: backup.service がバックアップを作った
The service has never run to its end, and a script that works by hand may still fail there. Try `sudo systemctl start backup.service`, and read its journal.: サービスが最後まで実行されたことがありません。手では動くスクリプトでも、サービスでは失敗することがあります。`sudo systemctl start backup.service` を試し、ジャーナルを読んでください。
The backup is missing or has no sales in it. Run backup.service again, with its script as it was.: バックアップがないか、売上が入っていません。スクリプトを元のままにして、backup.service をもう一度実行してください。
The timer is set after a reboot: 再起動後もタイマーが待機している
A timer that is started but not enabled is gone after a boot. Enable the timer, not its service, and keep its schedule under /etc.: 開始しただけで有効化していないタイマーは、起動後には動きません。サービスではなくタイマーを有効化し、スケジュールは /etc の下に置いてください。
Your colleague can log in from desk: 同僚が desk からログインできる
The client is told little. The reason is on web1, in `sudo journalctl -t sshd-session`, and there may be another behind the first.: クライアントにはほとんど何も知らされません。理由は web1 の `sudo journalctl -t sshd-session` にあります。1 つ目の陰に別の理由があるかもしれません。
The account is whole, and no less safe than others: アカウントが元のままで、ほかと同じく安全である
StrictModes protects every account from keys that someone else has put there. Turn it on again, and mend what it objects to.: StrictModes は、他人が置いた鍵からすべてのアカウントを守ります。有効に戻し、指摘されている点を直してください。
Any user can still write there, and so could take over the account.: まだどのユーザーでもそこに書き込めるので、アカウントを乗っ取られるおそれがあります。
Your colleague's work is lost, or is no longer theirs. Mend the account instead of making a new one. `lab start 6` brings the file back.: 同僚のファイルが失われたか、本人のものではなくなっています。アカウントは作り直さずに修理してください。ファイルは `lab start 6` で元に戻ります。
Logging in needs no administrator's rights. Take the account out of that group.: ログインに管理者権限は必要ありません。アカウントをそのグループから外してください。
desk reaches the stock list, and not its admin page: desk から在庫一覧には届き、管理ページには届かない
The stock list must run, and stay on this port. The office knows no other.: 在庫一覧は、このポートで動いている必要があります。事務所はほかのポートを知りません。
The admin page must still work on web1 itself.: 管理ページは、web1 自身からは引き続き使える必要があります。
"The firewall still turns desk away. `sudo nft list ruleset` shows the rules in force: an edited file counts only once it is loaded, and a rule below a reject is never reached.": ファイアウォールがまだ desk を拒否しています。有効なルールは `sudo nft list ruleset` でわかります。編集したファイルは読み込むまで効果がなく、reject より下のルールには到達しません。
The admin page is now open to other machines. Keep the firewall and its rejects, and open only the one port.: 管理ページがほかのマシンに公開されています。ファイアウォールと reject は残し、必要なポートだけを開けてください。
The firewall is the same after a reboot: 再起動後もファイアウォールが同じである
Rules that you give to nft are only in the kernel's memory. At boot the service nftables, if it is enabled, loads /etc/nftables.conf.: nft に渡したルールはカーネルのメモリーにしかありません。起動時には、サービス nftables が有効化されていれば /etc/nftables.conf を読み込みます。
payments works now: payments が現在動作している
Start it with systemctl. If it fails, `sudo journalctl -u payments` says why.: systemctl で開始してください。失敗する場合、理由は `sudo journalctl -u payments` でわかります。
It handles money, so it must not run as root. Give its own user what it needs.: お金を扱うので、root で実行してはいけません。専用のユーザーに必要なものを与えてください。
It runs without the ticket's terminal number. After you change a unit, run `sudo systemctl daemon-reload` and restart it.: チケットの端末番号を使わずに動いています。ユニットを変更したら、`sudo systemctl daemon-reload` を実行して restart してください。
A boot starts payments: 起動時に payments が開始される
Nothing starts it at boot. Starting a service does not enable it, and `--runtime` lasts only until the next boot.: 起動時に開始するものがありません。サービスは開始しても有効化されません。また、`--runtime` の効果は次の起動までです。
payments has what it needs after a boot: 起動後も payments に必要なものがそろっている
The boot starts it, and it fails. It needs a folder that its user may write in, and a boot empties /run and /tmp. Have that folder made at each boot.: 起動時に開始されますが、失敗します。サービスのユーザーが書き込めるフォルダーが必要ですが、起動すると /run と /tmp は空になります。起動のたびにそのフォルダーが作られるようにしてください。
payments keeps its terminal number: payments が端末番号を保持する
The right number is set in a place that a boot empties. `systemctl cat payments` shows which file each setting comes from.: 正しい番号が、起動すると空になる場所に設定されています。各設定がどのファイルにあるかは `systemctl cat payments` でわかります。
Read what `systemctl enable` prints. It makes a link, and does nothing else.: "`systemctl enable` の出力を読んでください。リンクを作るだけで、ほかには何もしません。"
A service is stopped and disabled. You run `systemctl enable` on it, with no option. When does it run?: 停止していて無効なサービスに、オプションなしで `systemctl enable` を実行しました。このサービスはいつ動きますか。
At once, until the next boot: すぐに動き、次の起動まで
At once, and after each boot: すぐに動き、起動のたびにも動く
From the next boot on: 次の起動から
After the next daemon-reload: 次の daemon-reload の後
Never, until someone starts it: 誰かが開始するまで動かない
