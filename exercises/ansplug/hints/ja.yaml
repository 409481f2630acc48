1:
  config:
    - |
      Ansible は、カレントフォルダーの `ansible.cfg` からデフォルトのインベントリを決めます。`/root/ansplug` で、実際に読み込まれた設定を確認してください。

      ```sh
      ansible-config dump --only-changed
      ```
    - |
      設定の名前は `inventory` で、`[defaults]` の下に書いたときだけ有効です。書いてあるのに効かない場合は、ファイルをバイトオーダーマークなしで保存し、`chmod o-w /root/ansplug` を実行してください。
    - |
      `/root/ansplug/ansible.cfg` の `[defaults]` の下に、引用符を付けずに次の行を書きます。

      ```ini
      inventory = ./inventory/hosts.ini
      ```
  inventory:
    - |
      Ansible が読み込んだ内容をレッスンの表と比べてください。ホストは 4 台、グループは 3 つ、変数はホストごとに 5 つです。

      ```sh
      ansible-inventory --list
      ```
    - |
      各ホストは、所属する `[group]` の下の 1 行に `key=value` を並べて書きます。`svc_name` は空白を含むので引用符で囲みます。`svc_port` は数値でなければならないので囲みません。`host_vars/` の値は `hosts.ini` の値より優先されます。
    - |
      次は、`[db]` の下に書く `db1` の行の前半です。同じ行に `svc_name="Main DB!"` を加え、ほかのホストも同様に書き、`[all:vars]` の下に `ansible_user=root` を置いてください。

      ```ini
      db1 ansible_host=127.0.0.1 ansible_port=2222 svc_port=5432
      ```
  ping:
    - |
      確認されるのは、ホストが今 SSH で応答することと、`out/ping.txt` に 4 台すべての応答があることの 2 点です。まず前者だけを試してください。

      ```sh
      ansible all -m ansible.builtin.ping
      ```
    - |
      `ansible_connection=local` は SSH を経由しないので、あれば削除してください。4 台すべてが `pong` を返したら、ログを保存し直します。

      ```sh
      ansible all -m ansible.builtin.ping -o > out/ping.txt 2>&1
      ```

2:
  plugin:
    - |
      `filter_plugins/labfilters.py` には、関数と、`filters()` で `"slugify"` をその関数に対応付ける `FilterModule` という名前のクラスが必要です。書けたら、扱いにくい入力で関数を試してください。

      ```sh
      python3 -c 'from filter_plugins.labfilters import slugify
      print(slugify(" (My_App -- 2)! "))'
      ```
    - |
      処理は 4 段階です。`isinstance(value, str)` でなければ `AnsibleFilterError` を送出し、小文字に変え、英数字以外の文字の連続をそれぞれ 1 つの `-` に置き換え、両端の `-` を取り除きます。`\W` はアンダースコアにマッチしないので、残す文字を列挙してください。
    - |
      型をチェックしたあとは、1 行で済みます。`import re` を忘れないでください。

      ```python
      return re.sub(r"[^a-z0-9]+", "-", value.lower()).strip("-")
      ```
  replay:
    - |
      プレイブック自身が、`slugify` の戻り値から `out/slug.txt` を作る必要があります。ファイルを削除して `ansible-playbook slug.yml` を実行し、何ができるかを確認してください。
    - |
      `slug.yml` はワークスペースの直下に置きます。`localhost` で動く `ansible.builtin.copy` タスクが 1 つあれば十分で、その `content` でフィルターを呼び出します。渡すのは元の文字列であり、変換済みのスラッグではありません。
    - |
      `copy` に次の引数を渡し、プレイブックをもう一度実行してください。

      ```yaml
      dest: /root/ansplug/out/slug.txt
      content: "{{ 'Web Server 01!!' | slugify }}\n"
      ```

3:
  plugin:
    - |
      `filters()` がすでに返している辞書に、`slugify` と並べて `port_class` を追加します。次に境界を試してください。1023、1024、49151、49152、`True` の結果はどうなりますか。
    - |
      固定の数値ではなく、引数と比較します。`system` は `value < privileged_below`、`dynamic` は `value >= dynamic_from` です。その前に型をチェックしてください。`True` は `isinstance(value, int)` を通ってしまい、`type(value) is int` はインベントリの数値まで拒否してしまいます。
    - |
      関数の先頭で次のチェックを行い、そのあと 2 つの境界値と比較します。

      ```python
      if isinstance(value, bool) or not isinstance(value, int):
          raise AnsibleFilterError(f"not an integer: {value!r}")
      ```
  replay:
    - |
      `ansible-playbook ports.yml` を実行し、`out/ports.txt` を行の順序も含めてレッスンと比べてください。`CLASS` はすべて `port_class` から得る必要があります。
    - |
      `localhost` で `copy` タスクを 1 つ使い、`content` に `{% for %}` ブロックを書きます。ループの対象は `groups['all'] | sort` です。ホスト `h` のポートは `hostvars[h].svc_port` です。
    - |
      次の行を `{% for h in groups['all'] | sort %}` と `{% endfor %}` の間に書き、プレイブックをもう一度実行してください。

      ```jinja
      {% set port = hostvars[h].svc_port %}
      {{ h }} {{ port }} {{ port | port_class }}
      ```

4:
  plugin:
    - |
      テストはフィルターとは別物で、フォルダー、クラス、メソッドの名前がすべて異なります。`test_plugins/labtests.py` をレッスンの表と比べてください。
    - |
      クラスは `TestModule` で、その `tests()` が `{"reserved_port": reserved_port}` を返します。関数は単語ではなく、本物の `True` か `False` を返す必要があります。1023 は予約済みで、1024 は違います。
    - |
      比較の結果はそのまま真偽値なので、関数の本体は次のようになります。

      ```python
      return value < 1024
      ```
  replay:
    - |
      `reserved.yml` は `ports.yml` と同じ形です。テストは「はい」か「いいえ」で答え、プレイブックがそれを `reserved` か `free` に変えます。
    - |
      テストは `|` ではなく `is` で呼び出し、`A if CONDITION else B` の形でその結果から単語を選びます。プレイブックの中でポートを 1024 と比較したり、`port_class` を使ったりしても認められません。
    - |
      `port` に `hostvars[h].svc_port` を設定しておくと、最後の列は次のように書けます。プレイブックをもう一度実行して `out/reserved.txt` を更新してください。

      ```jinja
      {{ 'reserved' if port is reserved_port else 'free' }}
      ```

5:
  plugin:
    - |
      ルックアップの名前は、ファイル名 `lookup_plugins/labregistry.py` で決まります。このファイルには、`run()` メソッドを持つクラス `LookupModule(LookupBase)` が必要です。`registry.json` を用意してから試してください。

      ```sh
      ansible localhost --playbook-dir . -m ansible.builtin.debug \
        -a "msg={{ lookup('labregistry', 'web') }}"
      ```
    - |
      キーは `terms` に、`registry=` は `kwargs` に渡されます。ファイルは呼び出しのたびに読み、どのフォルダーからでも動くようにデフォルトは絶対パスにします。値が 1 つでもリストを返してください。
    - |
      `run()` を 1 行目で始め、2 行目で終えます。その間で JSON を `table` に読み込み、`OSError` が起きたときや `table` にキーがないときは `AnsibleError` を送出します。

      ```python
      path = kwargs.get("registry", "/root/ansplug/registry.json")
      return [table[key] for key in terms]
      ```
  file:
    - |
      `registry.json` は `/root/ansplug` の直下に置き、正しい JSON にする必要があります。Python で読めるかどうか確認してください。

      ```sh
      python3 -m json.tool registry.json
      ```
    - |
      JSON では二重引用符を使い、最後の項目のあとにカンマを付けません。`web` を `seoul-a` に、`db` を `seoul-b` に、`edge` を `seoul-c` に対応付けるオブジェクトを 1 つ書いてください。
  replay:
    - |
      `out/regions.txt` は、ホストごとではなくグループごとに 1 行です。各リージョンは `labregistry` から得る必要があり、別の方法で `registry.json` を読んでも認められません。
    - |
      `copy` の `content` で `['db', 'edge', 'web']` をループし、ループ変数を引用符なしでルックアップに渡します。`lookup()` は値そのものを返しますが、`query()` はリストを返すので角かっこまで出力されます。
    - |
      次の行を `{% for g in ['db', 'edge', 'web'] %}` と `{% endfor %}` の間に書き、プレイブックをもう一度実行してください。

      ```jinja
      {{ g }} {{ lookup('labregistry', g) }}
      ```

6:
  plugin:
    - |
      Ansible はフォルダーをたどって `labhub.site.slugify` を探すので、どの階層も正しい名前でなければなりません。`find collections -type f` の出力をレッスンのツリーと比べてください。
    - |
      `ansible_collections/` の階層が必要です。また、コレクションの中のフォルダーは `filter_plugins/` ではなく `plugins/filter/` です。コピーは単独で採点されるので、コピーしたあとに `slugify` を直した場合は、もう一度コピーしてください。
    - |
      ワークスペースで次を実行してください。

      ```sh
      dir=collections/ansible_collections/labhub/site/plugins/filter
      mkdir -p "$dir" && cp filter_plugins/labfilters.py "$dir"
      ```
  file:
    - |
      コレクションは `galaxy.yml` で自分の名前を宣言します。このファイルがなくても Ansible はフィルターを読み込むので、プレイブックが動いてもファイルが正しいとは限りません。
    - |
      ファイルは `collections/ansible_collections/labhub/site/galaxy.yml` で、`plugins/` と同じ階層に置きます。トップレベルに次の 2 つのキーが必要です。

      ```yaml
      namespace: labhub
      name: site
      ```
  config:
    - |
      この設定がなくても `fqcn.yml` は動くことがありますが、このステップでは設定が必要です。次の出力の `COLLECTIONS_PATHS` に自分のフォルダーがあるか確認してください。

      ```sh
      ansible-config dump --only-changed
      ```
    - |
      `ansible.cfg` にすでにある `[defaults]` の下に次の行を追加し、`inventory` の行は残します。つづりに注意してください。`collections_paths` は無視されます。

      ```ini
      collections_path = ./collections
      ```
  replay:
    - |
      `fqcn.yml` は `slug.yml` とほぼ同じで、入力と出力先のファイルが違います。2 つある `slugify` のうち、どちらを呼び出していますか。
    - |
      単に `slugify` と書くと、プレイに `collections:` キーワードがあっても `filter_plugins/` のものが使われます。コレクションのフィルターには完全な名前が必要です。
    - |
      `copy` に次の引数を渡し、プレイブックをもう一度実行してください。

      ```yaml
      dest: /root/ansplug/out/fqcn.txt
      content: "{{ 'Prod DB 02!!' | labhub.site.slugify }}\n"
      ```

7:
  module:
    - |
      レッスンの `make_dir` にならい、調べて、比べて、違いがあるときだけ変更します。次のコマンドを 2 回実行してください。変更が報告されるのは 1 回目だけのはずです。続いて、別の `content` に `--check` を付けて試してください。

      ```sh
      ansible web1 --playbook-dir . -m lab_marker \
        -a "path=/tmp/try.marker content=hello"
      ```
    - |
      ファイル全体を読み（存在しなければ `None` とします）、書き込む予定の内容とそのまま比較します。どちらの側も空白や改行を取り除かないでください。`AnsibleModule` に `supports_check_mode=True` を渡し、チェックモードでも実際の実行と同じ方法で `changed` を求めます。
    - |
      ファイルの内容を `current` に入れ、次のように判定します。書き込みは `if` の中でだけモード `"w"` で行い、最後に `if` の外で `module.exit_json(changed=changed)` を呼び出します。

      ```python
      changed = current != module.params["content"]
      if changed and not module.check_mode:
      ```
  replay:
    - |
      `marker.yml` は、`web` グループに対して SSH 経由で `lab_marker` そのものを実行する必要があります。2 回実行して実行結果の要約（recap）を読んでください。`web1` と `web2` が並び、2 回目は `changed=0` になるはずです。
    - |
      `hosts: web` を使い、ローカル接続や `localhost` への委任は使いません。モジュールには次の引数を渡します。

      ```yaml
      path: "/root/ansplug/out/{{ inventory_hostname }}.marker"
      content: "{{ inventory_hostname }}\n"
      ```
    - |
      以前の試行で `out/db1.marker` や `out/cache1.marker` が残っていれば削除します。そのうえで、1 回目ではなく 2 回目の実行を保存してください。

      ```sh
      ansible-playbook marker.yml
      ansible-playbook marker.yml > out/marker_run2.txt 2>&1
      ```

8:
  replay:
    - |
      `ports.yml` をもとに、1 列ずつ追加してください。`slugify`、`port_class`、`reserved_port`、`labregistry` は、それぞれ自分の列を埋める必要があります。ある列を別の列から導かないでください。
    - |
      ループの中で `{% set v = hostvars[h] %}` とすると、行を短くできます。ポートに関する列はステップ 3、4 と同じで、新しい列は次の 2 つです。テンプレートでは、6 つのフィールドをすべて 1 行に書きます。

      ```jinja
      {{ v.svc_name | slugify }}
      {{ lookup('labregistry', v.group_names[0]) }}
      ```
    - |
      `copy` タスクが 1 つあれば十分です。タイムスタンプ、`shell` タスク、ファイルの削除や touch があると、実行のたびに変更になります。2 回目の実行を保存してください。

      ```sh
      ansible-playbook report.yml
      ansible-playbook report.yml > out/report_run2.txt 2>&1
      ```
