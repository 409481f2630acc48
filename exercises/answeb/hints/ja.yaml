1:
  config:
    - |
      `/root/answeb` で、Ansible が実際に読み込んだ設定を確認してください。

      ```sh
      ansible-config dump --only-changed
      ```
    - |
      `ansible.cfg` の `[defaults]` のすぐ下に次の行を書きます。ファイルの末尾に書くと `[ssh_connection]` の設定になり、効果がありません。

      ```ini
      inventory = inventory.ini
      ```
  inventory:
    - |
      `ansible-inventory --graph` で、Ansible が読み込んだ内容を確認できます。グループは `web` と `lb` の 2 つ、ホストは 3 台のはずです。
    - |
      `inventory.ini` は次のように始まります。グループ `lb` も同じように加えてください。

      ```ini
      [web]
      web1
      web2
      ```
  ping:
    - |
      `ansible all -m ping` を実行し、応答を読んでください。インベントリに必要なのは名前だけです。アドレス、ユーザー、接続方法を書き足していたら削除してください。
    - |
      3 台すべてが `pong` を返したら、その応答を保存します。

      ```sh
      ansible all -m ping > out/ping.txt
      ```
  file:
    - |
      `out/id.txt` を見てください。`uid=0(root)` が 2 回出てくるはずです。アドホックコマンドを root として実行するオプションはどれだったでしょうか。
    - |
      ```sh
      ansible web -m command -a id --become > out/id.txt
      ```
2:
  - |
    自分で `ansible-playbook nginx.yml` を実行し、最初のエラーを読んでください。手元では動くのに採点では動かない場合、プレイブックでは作られないものが手元のマシンに残っています。`lab machines reset` のあとでもう一度試してください。
  - |
    必要なのは、`hosts: web` と `become: true` を指定したプレイが 1 つと、パッケージ用とサービス用の 2 つのタスクです。Debian はインストール時に nginx を開始しますが、停止された nginx を開始できるのは 2 つ目のタスクだけです。
  - |
    1 つ目のタスクでは、`name: nginx` と `state: present` を指定して `apt` を呼び出します。2 つ目は次のとおりです。

    ```yaml
        - name: Keep nginx running
          ansible.builtin.service:
            name: nginx
            state: started
            enabled: true
    ```
3:
  - |
    ホストにどの変数があるかは `ansible-inventory --host web1` で確認できます。足りない変数があれば、ファイル名が `group_vars/web.yml`、`host_vars/web1.yml`、`host_vars/web2.yml` になっているか確認してください。中には `rack: A1` のように、コロンを使った行を書きます。
  - |
    プレイブックのタスクは 2 つです。`file` でフォルダーを作り、次に `template` でページを置きます。テンプレートの空欄は、タイトル、ホスト名、ラック、バージョンの 4 つです。プレイで `gather_facts` を無効にすると、ファクトは使えません。
  - |
    `templates/index.html.j2` は次のとおりです。`copy` ではなく `template` で配置し、モードは `"0644"` と書いてください。

    ```jinja
    <h1>{{ site_title }}</h1>
    <p>Served by {{ inventory_hostname }} in rack {{ rack }}</p>
    <p>Debian {{ ansible_facts['distribution_version'] }}</p>
    ```
4:
  - |
    `ansible-playbook port.yml -e http_port=8081` を実行してください。テンプレートのタスクが `changed` になり、続いて `RUNNING HANDLER` が表示されるはずです。nginx がファイルを受け付けない場合は、`ssh web1 sudo nginx -t` で理由がわかります。
  - |
    テンプレートには `listen {{ http_port }};` が必要です。セミコロンも忘れないでください。プレイには、通知を行うタスクとハンドラーを 1 つずつ書きます。`tasks` の下では nginx を再起動しません。
  - |
    テンプレートのタスクの最後に、モジュール名と位置をそろえて `notify: Reload nginx` を書きます。そのあと、`tasks` と位置をそろえて次の内容を加えます。

    ```yaml
      handlers:
        - name: Reload nginx
          ansible.builtin.service:
            name: nginx
            state: reloaded
    ```
5:
  - |
    タスクは、アカウント、`.ssh` フォルダー、鍵、チームを抜けた人の順に 4 つ書きます。最初の 3 つは `team` をループします。`users.yml` に個人の名前が出てこないようにしてください。
  - |
    `team` の項目は辞書なので、`item.name` や `item.groups` と書きます。`leavers` の項目は単なる名前なので、`item` と書きます。`owner` を指定しないかぎり、root が作ったものの所有者は root になります。
  - |
    `user` のタスクには `shell`、`groups`、`append: true` が必要です。次は鍵のタスクです。フォルダーのタスクもほぼ同じ形になります。

    ```yaml
        - name: Install the keys
          ansible.builtin.copy:
            src: keys/{{ item.name }}.pub
            dest: /home/{{ item.name }}/.ssh/authorized_keys
            owner: "{{ item.name }}"
            mode: "0600"
          loop: "{{ team }}"
    ```
6:
  - |
    `tree roles` を実行すると、`balancer` の下に `tasks/main.yml`、`handlers/main.yml`、`defaults/main.yml`、テンプレートの 4 つのファイルが表示されるはずです。処理はすべてロールに書き、`balancer.yml` ではロールの名前を指定するだけにします。
  - |
    タスクは、ステップ 2 と 4 のものを HAProxy 向けにしたものです。パッケージ、`notify` 付きのテンプレート、サービスの 3 つを書きます。テンプレートからできた内容と、HAProxy がそれをどう解釈するかは、次のコマンドで確認できます。

    ```sh
    ssh lb1 cat /etc/haproxy/haproxy.cfg
    ssh lb1 sudo haproxy -c -f /etc/haproxy/haproxy.cfg
    ```
  - |
    `lb1` はグループ `web` に属していないので、自分の `http_port` を持っていません。テンプレートの最後は次のようにします。

    ```jinja
    listen shop
        bind :{{ balancer_port }}
        balance roundrobin
    {% for host in groups['web'] %}
        server {{ host }} {{ host }}:{{ hostvars[host]['http_port'] }} check
    {% endfor %}
    ```
7:
  - |
    `cat vars/vault.yml` ではトークンが表示されず、次のコマンドでは `api_token: kiwi-7391-lantern` という行が表示されるはずです。コロンと空白も確認してください。

    ```sh
    ansible-vault view vars/vault.yml --vault-password-file vault-pass.txt
    ```
  - |
    ファイルを暗号化するには、先ほどのコマンドの `view` を `encrypt` に変えて実行します。パスワードがわからなくなった場合は、ファイルを削除して書き直してください。プレイでは、`vars_files` の下にこのファイルを指定する必要があります。
  - |
    タスクは 1 つで十分です。

    ```yaml
        - name: Write the token
          ansible.builtin.copy:
            content: "API_TOKEN={{ api_token }}\n"
            dest: /etc/shop.env
            owner: root
            group: www-data
            mode: "0640"
          no_log: true
    ```
8:
  - |
    まず、正常なリリースで動くようにしましょう。必要なのは `serial: 1` と 4 つのタスクです。実行後、`ssh lb1 cat /var/log/pool.log` の最後が `out web1`、`in web1`、`out web2`、`in web2` になるはずです。`pool` の 2 つのタスクには `delegate_to: lb1` が必要です。
  - |
    コピーとヘルスチェックを `block` に入れ、`pool in` は `always` の下に置きます。取得するのは `http://localhost:{{ http_port }}/shop.txt` です。バランサーに問い合わせると、もう一方のサーバーが応答してしまいます。壊れたリリースもエラーなしで返されるので、ページの内容を調べてください。
  - |
    レッスンの例と同じように、`register: previous` を付けた `stat` と、`/var/backups/shop.txt` へのコピーから始めます。すると、rescue は次のように書けます。

    ```yaml
          rescue:
            - name: Bring the previous release back
              ansible.builtin.copy:
                src: /var/backups/shop.txt
                dest: /var/www/html/shop.txt
                remote_src: true
                mode: "0644"
              when: previous.stat.exists

            - name: Remove a broken first release
              ansible.builtin.file:
                path: /var/www/html/shop.txt
                state: absent
              when: not previous.stat.exists

            - name: Stop the update
              ansible.builtin.fail:
                msg: The release is not healthy.
    ```
