# この翻訳は AI モデルが作成したものです。(Model-written translation.)
Both web servers must answer as root. Run `id` on the group web alone, with --become, and save what Ansible prints.: 両方の Web サーバーが root として応答する必要があります。グループ web だけを対象に --become を付けて `id` を実行し、Ansible の出力を保存してください。
nginx.yml installs nginx and keeps it running: nginx.yml が nginx をインストールし、動いている状態に保つ
A value that starts with {{ needs quotes around the whole of it.: "{{ で始まる値は、全体を引用符で囲む必要があります。"
Look at the spelling and the indentation. Indent with spaces. Tasks go under `tasks:`, and a module's arguments further in than its name.: つづりとインデントを確認してください。インデントには空白を使います。タスクは `tasks:` の下に書き、モジュールの引数はモジュール名より深くインデントします。
"nginx belongs on the web servers only. Write `hosts: web`.": "nginx を入れるのは Web サーバーだけです。`hosts: web` と書いてください。"
The grader's machines are new, so the playbook itself must install nginx, before it starts the service.: 採点用のマシンは新しいので、サービスを開始する前に、プレイブック自体で nginx をインストールする必要があります。
The grader's machines are new, so the playbook itself must install nginx, on the whole group web.: 採点用のマシンは新しいので、プレイブック自体でグループ web 全体に nginx をインストールする必要があります。
"A task for the service needs both `state: started` and `enabled: true`.": "サービスのタスクには、`state: started` と `enabled: true` の両方が必要です。"
The grader stopped nginx on web1, and disabled it on web2.: 採点では、web1 で nginx を停止し、web2 で自動起動を無効にしました。
"Describe a state with the modules apt and service. `state: restarted`, command and shell act on every run.": "apt モジュールと service モジュールで状態を記述してください。`state: restarted`、command、shell は実行のたびに動作します。"
page.yml gives each web server its own page: page.yml が各 Web サーバーに専用のページを置く
Set site_title in group_vars/web.yml, and rack in host_vars/web1.yml and host_vars/web2.yml. The files' names must match the inventory.: site_title は group_vars/web.yml で、rack は host_vars/web1.yml と host_vars/web2.yml で設定してください。ファイル名はインベントリと一致している必要があります。
"The fact is ansible_facts['distribution_version'], and a play with `gather_facts: false` has no facts.": "このファクトは ansible_facts['distribution_version'] です。また、`gather_facts: false` を指定したプレイにはファクトがありません。"
On your machines nginx made that folder. The grader's are new, so make it first, with the module file.: 手元のマシンでは、nginx がそのフォルダーを作りました。採点用のマシンは新しいので、先に file モジュールで作ってください。
Write the page on the whole group web, with the module template. The module copy leaves the gaps unfilled.: template モジュールを使って、グループ web 全体にページを書き込んでください。copy モジュールでは空欄が埋まりません。
Compare the template and the variables with the lesson.: テンプレートと変数をレッスンと見比べてください。
Each host has its own inventory_hostname, and its own rack in host_vars/.: 各ホストには、それぞれの inventory_hostname と、host_vars/ に書いたそれぞれの rack があります。
Write the mode as "0644", with the quotes and the zero.: モードは、引用符とゼロを付けて "0644" と書いてください。
Write the folder's mode as "0755", with the quotes and the zero.: フォルダーのモードは、引用符とゼロを付けて "0755" と書いてください。
"The page belongs on the web servers only. Write `hosts: web`.": "ページを置くのは Web サーバーだけです。`hosts: web` と書いてください。"
The grader gave each web server another Debian version. On web2 it changed the page's owner, and the modes of page and folder.: 採点では、各 Web サーバーの Debian のバージョンを変えました。web2 では、ページの所有者と、ページとフォルダーのモードも変えました。
The grader gave site_title and rack other values. The page must take both from the variables, and be rewritten when they change.: 採点プログラムは site_title と rack に別の値を設定しました。ページはどちらの値も変数から取り、値が変わったら書き直される必要があります。
Keep the lesson's tags, with site_title between <h1> and </h1>.: レッスンのタグを残し、site_title は <h1> と </h1> の間に入れてください。
The grader gave each machine another version. Take all of it from that host's own fact distribution_version.: 採点では、マシンごとに別のバージョンにしました。バージョン全体を、そのホスト自身のファクト distribution_version から取ってください。
A file or folder that exists keeps its owner, group and mode, unless the task names them. Name each that the lesson asks for.: すでにあるファイルやフォルダーの所有者、グループ、モードは、タスクで指定しないかぎり変わりません。レッスンが求めるものをすべて指定してください。
Let the module template write the page, and keep out of it whatever differs from run to run, such as the time.: ページは template モジュールで書き込み、時刻など実行のたびに変わるものは含めないでください。
The grader put a template of its own in templates/index.html.j2.: 採点では、templates/index.html.j2 を独自のテンプレートに置き換えました。
The file must be made from the template in templates/, and not from text that is kept elsewhere.: ファイルは、ほかの場所に書いたテキストからではなく、templates/ のテンプレートから作る必要があります。
port.yml reloads nginx when the port changes, and only then: port.yml が、ポートが変わったときに限り nginx をリロードする
The text after notify must be a handler's name exactly, capitals included.: notify のあとの文字列は、大文字と小文字も含めて、ハンドラーの名前と完全に一致している必要があります。
notify is not an argument of the module. Line it up with the module's name.: notify はモジュールの引数ではありません。位置をモジュール名にそろえてください。
Set http_port in group_vars/web.yml.: group_vars/web.yml で http_port を設定してください。
The grader installed nginx and a page on the web servers.: 採点では、Web サーバーに nginx とページを用意しました。
Put the template at this path on the whole group web, with http_port set to 8080.: http_port を 8080 にして、グループ web 全体でこのパスにテンプレートを置いてください。
"Compare the template's listen and root lines with the lesson. If they are right, nginx must read the new file: the handler needs `state: reloaded` or `restarted`.": "テンプレートの listen 行と root 行をレッスンと見比べてください。正しければ、nginx に新しいファイルを読み込ませる必要があります。ハンドラーには `state: reloaded` か `restarted` が必要です。"
Reload nginx from a handler, which the template task notifies, and not from a task.: nginx のリロードは、タスクではなく、template のタスクから通知されるハンドラーで行ってください。
The grader gave http_port another value on each host. The template must listen on that variable, and each change must notify the handler.: 採点では、ホストごとに http_port を別の値にしました。テンプレートはこの変数のポートで待ち受け、変更のたびにハンドラーに通知する必要があります。
nginx may be reloaded or restarted only by a handler, and only when the file has really changed.: nginx をリロードまたは再起動してよいのはハンドラーだけで、それもファイルが実際に変更されたときに限ります。
The grader put a template of its own in templates/shop.conf.j2, and skipped the handlers.: 採点では、templates/shop.conf.j2 を独自のテンプレートに置き換え、ハンドラーをスキップしました。
The group web has http_port: グループ web に http_port がある
users.yml keeps the accounts in line with the lists: users.yml がアカウントをリストどおりに保つ
ansible-core lacks that module. Make the folder with file, and the key's file with copy.: そのモジュールは ansible-core に含まれていません。フォルダーは file で、鍵のファイルは copy で作ってください。
Put the lists in group_vars/all.yml, so that every host has them.: すべてのホストで使えるように、リストは group_vars/all.yml に書いてください。
item exists only in a task with a loop. Line `loop` up with the module's name.: item は、ループのあるタスクの中にしか存在しません。`loop` の位置をモジュール名にそろえてください。
'A bare name is just text. Write `loop: "{{ team }}"`.': '名前だけを書くと、ただの文字列になります。`loop: "{{ team }}"` と書いてください。'
copy makes no folders. Make .ssh first, with the module file.: copy はフォルダーを作りません。先に file モジュールで .ssh を作ってください。
The grader made an account for tom.: 採点では、tom のアカウントを作りました。
"Each member of team needs an account with the listed groups and the shell /bin/bash, on `hosts: all`.": "`hosts: all` を対象に、team の各メンバーについて、列挙されたグループに所属し、シェルが /bin/bash のアカウントが必要です。"
Make the folder, with the user as its owner and the mode "0700".: ユーザーを所有者にし、モードを "0700" にして、フォルダーを作ってください。
Copy each member's own file from keys/, with the user as its owner and the mode "0600".: 各メンバー本人のファイルを keys/ からコピーし、所有者をそのユーザーに、モードを "0600" にしてください。
"tom is in the lesson's list of leavers, so his account must go. Compare group_vars/all.yml with the lesson, and give the task `state: absent`.": "tom はレッスンの leavers のリストに入っているので、そのアカウントは削除する必要があります。group_vars/all.yml をレッスンと見比べ、タスクに `state: absent` を指定してください。"
The grader put two keys in keys/, and made accounts for <<gone>>, <<left>>, <<guest>> and <<old>>. The last has an old key, and wrong modes.: 採点では、keys/ に鍵を 2 つ置き、<<gone>>、<<left>>、<<guest>>、<<old>> のアカウントを作りました。最後のアカウントは鍵が古く、モードも違っています。
The grader gave team other members. Loop over that variable, and take the name and the groups from each item.: 採点プログラムは team に別のメンバーを設定しました。この変数をループし、名前とグループは各項目から取ってください。
"This member already had an account, in the group staff. The module user brings it up to date, and keeps that group with `append: true`.": "このメンバーにはすでにアカウントがあり、グループ staff に所属していました。user モジュールはそのアカウントを更新し、`append: true` があればこのグループへの所属も残します。"
Each member's key comes from keys/NAME.pub.: 各メンバーの鍵は keys/NAME.pub から取ります。
This member has a new key in keys/. Write it also when the account and the file exist already.: このメンバーには keys/ に新しい鍵があります。アカウントやファイルがすでにある場合にも書き込んでください。
A member gets only the groups of its own item.: メンバーに与えるのは、そのメンバー自身の項目にあるグループだけです。
"The grader put this name in leavers. Loop over that variable, with `state: absent`.": "採点プログラムはこの名前を leavers に入れました。`state: absent` を指定して、この変数をループしてください。"
This account is in neither list, so it must stay. Remove only the names in leavers.: このアカウントはどちらのリストにもないので、残す必要があります。削除するのは leavers にある名前だけです。
"Use the modules user, file and copy, which act only on a difference. `state: touch` and shell act on every run.": "違いがあるときだけ動作する user、file、copy の各モジュールを使ってください。`state: touch` と shell は実行のたびに動作します。"
The group all has team and leavers: グループ all に team と leavers がある
The role balancer shares requests between any web servers: ロール balancer が、どのような Web サーバーの間でもリクエストを振り分ける
The role is the folder roles/balancer, beside the playbook.: ロールは、プレイブックと同じ場所にあるフォルダー roles/balancer です。
A role's main.yml is a plain list, with no `hosts:`, `tasks:` or `handlers:` above it.: ロールの main.yml は単なるリストで、その上に `hosts:`、`tasks:`、`handlers:` は書きません。
lb1 is not in the group web, so it has no http_port. Ask hostvars for that of each web server.: lb1 はグループ web に属していないので、http_port を持っていません。各 Web サーバーの値を hostvars から取り出してください。
Loop over the group web only, and set http_port in group_vars/web.yml.: ループの対象はグループ web だけにし、group_vars/web.yml で http_port を設定してください。
Set it in roles/balancer/defaults/main.yml.: この変数は roles/balancer/defaults/main.yml で設定してください。
"HAProxy belongs on the balancer only. Write `hosts: lb`.": "HAProxy を入れるのはバランサーだけです。`hosts: lb` と書いてください。"
The role itself must install haproxy, before it starts the service.: サービスを開始する前に、ロール自体で haproxy をインストールする必要があります。
The grader started a server on port 8080 of web1 and of web2.: 採点では、web1 と web2 のポート 8080 でサーバーを起動しました。
balancer.yml must give the role to the group lb, and the role must install haproxy.: balancer.yml はグループ lb にロールを適用し、ロールは haproxy をインストールする必要があります。
HAProxy must listen on port 80 and pass requests to port 8080 of the web servers. It starts when it is installed, so a handler must restart it to read your configuration.: HAProxy はポート 80 で待ち受け、リクエストを Web サーバーのポート 8080 に渡す必要があります。HAProxy はインストールされた時点で起動するので、書いた設定を読み込ませるには、ハンドラーで再起動しなければなりません。
Write a server line for each host of the group web, and keep `balance roundrobin`.: グループ web のホストごとに server の行を書き、`balance roundrobin` は残してください。
Keep the lesson's `stats socket` line, and name each server after its host.: レッスンにある `stats socket` の行を残し、各サーバーの名前にはホスト名を使ってください。
The grader wrote its own balancer.yml and inventory. There, web has web2, <<east>> and <<west>>, each with its own http_port. It also disabled and removed haproxy.: 採点では、独自の balancer.yml とインベントリを使いました。web には web2、<<east>>、<<west>> があり、http_port はそれぞれ違います。また、haproxy の自動起動を無効にして削除しました。
The grader used the role in its own playbook, with another balancer_port. The role must do all the work, and set that variable in defaults/, not in vars/.: 採点プログラムは、balancer_port を変えた独自のプレイブックでこのロールを使いました。作業はすべてロールで行い、この変数は vars/ ではなく defaults/ で設定する必要があります。
The grader took web1 out of the group web. Loop over groups['web'] in the template, and notify the handler.: 採点プログラムは web1 をグループ web から外しました。テンプレートで groups['web'] をループし、ハンドラーに通知してください。
Write a server line for each host of the group web, however many there are, and name it after the host.: グループ web のホストが何台あっても、ホストごとに server 行を書き、ホストの名前を付けてください。
Each web server has an http_port of its own. Take it from hostvars inside the loop, for the host of that line.: http_port は Web サーバーごとに違います。ループの中で、その行のホストの値を hostvars から取ってください。
"The grader disabled the service. The role needs a task with `state: started` and `enabled: true`.": "採点プログラムはサービスの自動起動を無効にしました。ロールには、`state: started` と `enabled: true` を指定したタスクが必要です。"
HAProxy may be restarted or reloaded only by a handler, and only when its configuration has really changed.: HAProxy を再起動またはリロードしてよいのはハンドラーだけで、それも設定が実際に変更されたときに限ります。
The grader added a comment to haproxy.cfg on lb1, and skipped the handlers.: 採点では、lb1 の haproxy.cfg にコメントを書き足し、ハンドラーをスキップしました。
The grader stopped and disabled HAProxy.: 採点では、HAProxy を停止し、自動起動を無効にしました。
"The grader stopped the service. The role needs a task with `state: started`, since a handler runs only after a change.": "採点プログラムはサービスを停止しました。ハンドラーは変更があったときにしか動かないので、ロールには `state: started` を指定したタスクが必要です。"
A role brings its own default, so that it works wherever it is used.: ロールは、どこで使われても動くように、自身のデフォルト値を備えておくものです。
Encrypt it with `ansible-vault encrypt`, and leave no readable token in it.: "`ansible-vault encrypt` でこのファイルを暗号化し、読める形のトークンを中に残さないでください。"
token.yml delivers the token without showing it: token.yml がトークンを表示せずに届ける
vault-pass.txt must hold the password with which you encrypted vars/vault.yml.: vault-pass.txt には、vars/vault.yml の暗号化に使ったパスワードが入っている必要があります。
The play must name vars/vault.yml under vars_files, and that file must set api_token.: プレイの vars_files で vars/vault.yml を指定し、そのファイルで api_token を設定する必要があります。
no_log hides the error too. Take it out for a moment, and run the playbook to see the cause.: no_log はエラーも隠します。いったん外してプレイブックを実行し、原因を確認してください。
Write this one line on the whole group web, with the token from the lesson.: レッスンにあるトークンを使って、この 1 行をグループ web 全体に書き込んでください。
The file is plain text on the host, so its owner, group and mode must keep others out.: ホスト上のファイルは暗号化されていないので、所有者、グループ、モードでほかの人が読めないようにする必要があります。
"The token belongs on the web servers only. Write `hosts: web`.": "トークンを置くのは Web サーバーだけです。`hosts: web` と書いてください。"
"The grader runs with --diff and -v. Give each task that handles the token `no_log: true`, and remove any debug task.": "採点プログラムは --diff と -v を付けて実行します。トークンを扱うすべてのタスクに `no_log: true` を付け、debug のタスクがあれば削除してください。"
The grader put another token in vars/vault.yml, and changed the owner, group and mode of /etc/shop.env on web2.: 採点では、vars/vault.yml に別のトークンを入れ、web2 の /etc/shop.env の所有者、グループ、モードを変えました。
The grader put another api_token in vars/vault.yml. The token must come from there alone, and replace the old one.: 採点プログラムは vars/vault.yml に別の api_token を入れました。トークンはこのファイルだけから取り、古いトークンを置き換える必要があります。
Write the file with copy or template, which act only on a difference.: ファイルは、違いがあるときだけ動作する copy か template で書き込んでください。
The token is in the vault: トークンが Vault に入っている
Set api_token to the token in vars/vault.yml itself, and keep the token in no other file.: vars/vault.yml 自体で api_token にトークンを設定し、ほかのファイルにはトークンを書かないでください。
update.yml installs a good release, and backs out of a broken one: update.yml が正常なリリースを導入し、壊れたリリースは元に戻す
"The command pool is on the balancer. Give the task `delegate_to: lb1`.": "pool コマンドはバランサーにあります。タスクに `delegate_to: lb1` を付けてください。"
Each server has an http_port of its own. The health check must take its port from that variable.: http_port はサーバーごとに違います。ヘルスチェックのポートは、この変数から取る必要があります。
"uri keeps the page only with `return_content: true`.": "uri がページの内容を保持するのは、`return_content: true` を指定したときだけです。"
The grader set up the shop, and brought a good release. Its ports.ini gives web1 the http_port <<8100..8499>>, and web2 <<8500..8999>>.: 採点では、ショップを用意し、正常なリリースを使いました。採点用の ports.ini では、http_port は web1 が <<8100..8499>>、web2 が <<8500..8999>> です。
Copy the file that the variable release names to every web server.: 変数 release が指すファイルを、すべての Web サーバーにコピーしてください。
The release must be readable by all. Give it the mode "0644".: リリースは全員が読める必要があります。モードを "0644" にしてください。
Take each server out with `pool out`, before you copy the release.: リリースをコピーする前に、各サーバーを `pool out` でプールから外してください。
A server must be put back with `pool in`, whether the release was good or not. That is what `always` is for.: リリースが正常かどうかにかかわらず、サーバーは `pool in` でプールに戻す必要があります。`always` はそのためにあります。
Put each server back only when it has the new release.: 各サーバーは、新しいリリースが入ってからプールに戻してください。
"Both servers were out at once, so the shop was closed. Give the play `serial: 1`.": "両方のサーバーが同時にプールから外れたため、ショップが閉まってしまいました。プレイに `serial: 1` を指定してください。"
'The grader put release 101 on web1 and 102 on web2, and brought a broken release, which says "status: not ok".': '採点では、web1 にリリース 101、web2 に 102 を入れ、"status: not ok" と書かれた壊れたリリースを使いました。'
After a broken release, the rescue must bring back the file that the server had before. The health check must ask that server, not the balancer.: リリースが壊れていた場合は、そのサーバーに以前あったファイルを rescue で書き戻す必要があります。ヘルスチェックは、バランサーではなくそのサーバーに問い合わせなければなりません。
Visitors saw the broken release. Bring the previous one back before `pool in`.: 壊れたリリースが訪問者の目に触れました。`pool in` の前に、以前のリリースに戻してください。
Try the release on one server, out of the pool. When it fails there, stop before the next.: リリースは、プールから外した 1 台のサーバーで試してください。そこで失敗したら、次のサーバーに進む前に止めてください。
"The health check must look for `status: ok` in the server's own page, and the rescue must end with the module fail.": "ヘルスチェックではそのサーバー自身のページから `status: ok` を探し、rescue は fail モジュールで終える必要があります。"
'The grader brought a release whose file is good, but which does not work on web2: there its page says "status: not ok".': '採点では、ファイルは正常でも web2 では動かないリリースを使いました。web2 のページには "status: not ok" と表示されます。'
Only the server can say whether a release works on it. Fetch /shop.txt from the host that is being updated, and judge that page, not the file.: リリースがそのサーバーで動くかどうかは、サーバーに聞かないとわかりません。更新中のホストから /shop.txt を取得し、ファイルではなくそのページで判定してください。
End each server line with `check`, so that HAProxy skips a server that is down.: 停止しているサーバーを HAProxy が飛ばせるように、各 server 行の最後に `check` を付けてください。
