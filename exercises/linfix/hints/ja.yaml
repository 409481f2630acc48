1:
  now:
    - |
      `sudo nginx -t` を実行してください。最初の行に、nginx が知らない語と、ファイル名、行番号が出ます。
    - |
      そのファイルを、同じフォルダーのほかのファイルと比べてください。

      ```sh
      tail /etc/nginx/shop.d/*
      ```
    - |
      そのファイルの 2 行目の `<<= typo >>` は `alias` の誤りです。`sudo nano` で直し、`sudo systemctl restart nginx` を実行してください。ファイルを削除した場合は、`lab start 1` で元に戻ります。
  reboot:
    - |
      起動時に nginx が開始されるのは、有効化されていて、ファイルが正しい場合だけです。`sudo nginx -t` と `sudo systemctl enable nginx` を実行してください。
  question:
    - |
      ジャーナルには、ファイル名を含むエラーが残っています。

      ```sh
      sudo journalctl -u nginx --no-pager | grep emerg
      ```

2:
  now:
    - |
      `sudo ss -ltnp` でポート <<= orders_port >> の行を探し、`pid=` を控えてください。
    - |
      `systemctl status PID` の最初の行に、そのプロセスのユニット名が出ます。プロセスではなくユニットを停止してください。そうしないと systemd がまた開始します。
    - |
      そのユニットの名前を使って、次を実行します。

      ```sh
      sudo systemctl disable --now UNIT
      sudo systemctl restart orders
      ```
  reboot:
    - |
      2 つのサービスのうち、起動時に開始されるのはどちらでしょうか。

      ```sh
      systemctl list-unit-files --type service --state enabled
      ```
    - |
      もう一方のユニットに `sudo systemctl disable UNIT` を実行し、さらに `sudo systemctl enable orders` を実行してください。
  question:
    - |
      ジャーナルには、ユニットが説明文とともに残っています。

      ```sh
      sudo journalctl --no-pager | grep Preview
      ```

3:
  now:
    - |
      ページを取得してから、ジャーナルの最後の行を読んでください。そこにあるパスを `sudo namei -l` に渡します。ユーザー `invoices` は経路のどこで止められるでしょうか。
    - |
      拒否されるものは 2 つあります。鍵は root だけのものなので、サービスのグループを設定し、そのグループに読み取りを許可します。請求書は、あるグループ専用のフォルダーにあります。`id noor` と `id invoices` を比べてください。
    - |
      ```sh
      sudo chgrp invoices <<= bank_key >>
      sudo chmod 640 <<= bank_key >>
      sudo usermod -aG <<= team >> invoices
      sudo systemctl restart invoices
      ```

      ユニットやほかの権限を変更した場合は、先に `lab start 3` を実行してください。
  private:
    - |
      所有者、グループ、各モードの末尾 3 文字を見てください。

      ```sh
      sudo ls -lR /etc/invoices /srv/office
      ```
    - |
      `lab start 3` で権限が元に戻ります。その後はフォルダーを変更せず、サービスのユーザーをフォルダーのグループに追加してください。鍵はグループを `invoices`、モードを 640 にします。
  reboot:
    - |
      `sudo systemctl daemon-reload` と `sudo systemctl restart invoices` を実行し、もう一度ページを試してください。サービスは有効化されたままでしょうか。

4:
  now:
    - |
      `top` の最初の行の PID を控え、`ps -e --forest -o pid,ppid,cmd` で探してください。その 1 行上には何があるでしょうか。
    - |
      親は `keep-alive` というスクリプトで、これがプロセスを再開します。同じものが 2 つあり、一方はラベルプリンター用です。もう一方を PID で kill してから、暴走プロセスを kill してください。
  printer:
    - |
      `sudo systemctl restart rc-local` は、ジョブを終了してから `/etc/rc.local` に書かれたものを開始します。ラベルプリンターの行を消してしまった場合は、`lab start 4` で元に戻ります。
  reboot:
    - |
      ラベルプリンターは、暴走プロセスと同じ方法で開始されています。どのユニットに属し、そのユニットがどのファイルを実行するかを調べてください。

      ```sh
      systemctl status $(pgrep label-printer)
      ```
    - |
      `/etc/rc.local` から暴走プロセスの行を削除し、ラベルプリンターの行は残します。ファイルは実行可能のままにしてください。
  question:
    - |
      削除していなければ、ファイルは `/opt/jobs` にあります。`lab start 4` を実行すると、障害とともに元に戻ります。

5:
  timer:
    - |
      `systemctl status backup.timer` は `active (waiting)` になるはずです。ファイルの `OnCalendar=` の値を `systemd-analyze calendar` に渡してください。次の実行はいつでしょうか。
    - |
      タイマーは開始されておらず、スケジュールは過去の 1 日だけです。`/etc/systemd/system/backup.timer` に `OnCalendar=*-*-* <<= backup_time >>` と書いてから、次を実行します。

      ```sh
      sudo systemctl daemon-reload
      sudo systemctl restart backup.timer
      ```
  job:
    - |
      `sudo systemctl start backup.service` を実行し、ジャーナルを読んでください。次に、`ExecStart` のプログラムを `ls -l` で確認します。
    - |
      スクリプトに実行権限がありません。

      ```sh
      sudo chmod +x /opt/shop/backup
      sudo systemctl start backup.service
      ```
  reboot:
    - |
      `sudo systemctl enable backup.timer` を実行してください。`.timer` を省くと、systemctl はサービスの名前だと解釈します。

6:
  login:
    - |
      ログインを試してから、ログで `<<= user >>` を探してください。

      ```sh
      sudo journalctl -t sshd-session --no-pager | grep <<= user >>
      ```
    - |
      閉じている関門は 2 つです。1 つ目の出力ではその他のユーザーの `w` を、2 つ目では日付を探してください。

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
      `lab start 6` で、アカウントとサーバーの設定が元に戻ります。修理に必要なのは `chmod` と `chage` だけです。

7:
  now:
    - |
      ポート <<= stock_port >> 宛てのパケットになったつもりで、`sudo nft list ruleset` を上からたどってください。最初に当てはまるルールはどれでしょうか。在庫一覧用のルールのポートは何番でしょうか。
    - |
      `/etc/nftables.conf` の <<= old_port >> を <<= stock_port >> に変え、`sudo systemctl restart nftables` を実行してください。このファイルからルールを削除した場合は、`lab start 7` で元に戻ります。
  reboot:
    - |
      `sudo nft list ruleset` と `/etc/nftables.conf` を比べてください。起動後に残るのはファイルだけです。
    - |
      ルールを `/etc/nftables.conf` の reject より上に書きます。その後、`sudo systemctl enable nftables` と `sudo systemctl restart nftables` を実行してください。

8:
  now:
    - |
      再起動した後なら、今見えているのが Sam の見ていた状態です。`sudo systemctl restart payments` を実行し、ジャーナルを読んでください。`systemctl cat payments` の設定をチケットと比べます。
    - |
      `lab start 8` で、Sam が残した、動いている状態に戻ります。
  started:
    - |
      `systemctl is-enabled payments` は何と答えるでしょうか。
    - |
      `sudo systemctl enable payments` を実行してください。これは、起動で元に戻る 3 つのことのうちの 1 つです。
  survives:
    - |
      `systemctl cat payments` の `SPOOL` にフォルダーが書かれています。起動後、それを作るのは誰でしょうか。
    - |
      `/etc/systemd/system/payments.service` の `[Service]` の下に次の行を追加し、`sudo systemctl daemon-reload` を実行してください。

      ```ini
      RuntimeDirectory=<<= spool >>
      ```
  setting:
    - |
      `systemctl cat payments` では `TERMINAL` が 2 回設定されています。正しい番号のあるファイルはどこにあるでしょうか。
    - |
      `/etc/systemd/system/payments.service` の `0000` を `<<= terminal >>` に変え、`sudo systemctl daemon-reload` を実行してください。
  question:
    - |
      答えは `man systemctl` の `enable` の項にあります。`--now` というオプションがあるのはなぜでしょうか。
