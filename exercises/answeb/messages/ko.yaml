# 이 번역은 AI 모델이 작성했습니다. (Model-written translation.)
Both web servers must answer as root. Run `id` on the group web alone, with --become, and save what Ansible prints.: 두 웹 서버 모두 root로 응답해야 합니다. web 그룹에서만 --become을 붙여 `id`를 실행하고, Ansible의 출력을 저장하세요.
nginx.yml installs nginx and keeps it running: nginx.yml이 nginx를 설치하고 실행 상태로 유지함
A value that starts with {{ needs quotes around the whole of it.: "{{로 시작하는 값은 전체를 따옴표로 감싸야 합니다."
Look at the spelling and the indentation. Indent with spaces. Tasks go under `tasks:`, and a module's arguments further in than its name.: 철자와 들여쓰기를 확인하세요. 들여쓰기에는 공백을 쓰세요. 태스크는 `tasks:` 아래에 두고, 모듈의 인수는 모듈 이름보다 더 깊이 들여 씁니다.
"nginx belongs on the web servers only. Write `hosts: web`.": "nginx는 웹 서버에만 설치합니다. `hosts: web`이라고 적으세요."
The grader's machines are new, so the playbook itself must install nginx, before it starts the service.: 채점용 머신은 새 머신이므로, 서비스를 시작하기 전에 플레이북이 직접 nginx를 설치해야 합니다.
The grader's machines are new, so the playbook itself must install nginx, on the whole group web.: 채점용 머신은 새 머신이므로, 플레이북이 직접 web 그룹 전체에 nginx를 설치해야 합니다.
"A task for the service needs both `state: started` and `enabled: true`.": "서비스 태스크에는 `state: started`와 `enabled: true`가 모두 필요합니다."
The grader stopped nginx on web1, and disabled it on web2.: 채점기가 web1에서 nginx를 중지하고, web2에서 자동 시작을 껐습니다.
"Describe a state with the modules apt and service. `state: restarted`, command and shell act on every run.": "apt와 service 모듈로 상태를 기술하세요. `state: restarted`, command, shell은 실행할 때마다 동작합니다."
page.yml gives each web server its own page: page.yml이 웹 서버마다 고유한 페이지를 만듦
Set site_title in group_vars/web.yml, and rack in host_vars/web1.yml and host_vars/web2.yml. The files' names must match the inventory.: site_title은 group_vars/web.yml에서, rack은 host_vars/web1.yml과 host_vars/web2.yml에서 설정하세요. 파일 이름은 인벤토리와 일치해야 합니다.
"The fact is ansible_facts['distribution_version'], and a play with `gather_facts: false` has no facts.": "이 팩트는 ansible_facts['distribution_version']입니다. 또한 `gather_facts: false`를 지정한 플레이에는 팩트가 없습니다."
On your machines nginx made that folder. The grader's are new, so make it first, with the module file.: 자신의 머신에서는 nginx가 그 폴더를 만들었습니다. 채점용 머신은 새 머신이므로 먼저 file 모듈로 폴더를 만드세요.
Write the page on the whole group web, with the module template. The module copy leaves the gaps unfilled.: template 모듈로 web 그룹 전체에 페이지를 쓰세요. copy 모듈은 빈칸을 채우지 않습니다.
Compare the template and the variables with the lesson.: 템플릿과 변수를 레슨과 비교해 보세요.
Each host has its own inventory_hostname, and its own rack in host_vars/.: 호스트마다 고유한 inventory_hostname이 있고, host_vars/에 고유한 rack이 있습니다.
Write the mode as "0644", with the quotes and the zero.: 모드는 따옴표와 0을 붙여 "0644"로 적으세요.
Write the folder's mode as "0755", with the quotes and the zero.: 폴더의 모드는 따옴표와 0을 붙여 "0755"로 적으세요.
"The page belongs on the web servers only. Write `hosts: web`.": "페이지는 웹 서버에만 두어야 합니다. `hosts: web`이라고 쓰세요."
The grader gave each web server another Debian version. On web2 it changed the page's owner, and the modes of page and folder.: 채점기가 웹 서버마다 Debian 버전을 다르게 바꿨습니다. web2에서는 페이지의 소유자와, 페이지와 폴더의 모드도 바꿨습니다.
The grader gave site_title and rack other values. The page must take both from the variables, and be rewritten when they change.: 채점기가 site_title과 rack에 다른 값을 주었습니다. 페이지는 두 값을 모두 변수에서 가져와야 하고, 값이 바뀌면 다시 작성되어야 합니다.
Keep the lesson's tags, with site_title between <h1> and </h1>.: 레슨의 태그를 그대로 두고, site_title은 <h1>과 </h1> 사이에 넣으세요.
The grader gave each machine another version. Take all of it from that host's own fact distribution_version.: 채점기가 머신마다 다른 버전을 주었습니다. 버전 전체를 그 호스트 자신의 distribution_version 팩트에서 가져오세요.
A file or folder that exists keeps its owner, group and mode, unless the task names them. Name each that the lesson asks for.: 이미 있는 파일이나 폴더의 소유자, 그룹, 모드는 태스크에서 지정하지 않으면 바뀌지 않습니다. 레슨이 요구하는 것을 모두 지정하세요.
Let the module template write the page, and keep out of it whatever differs from run to run, such as the time.: 페이지는 template 모듈로 쓰고, 시각처럼 실행할 때마다 달라지는 것은 넣지 마세요.
The grader put a template of its own in templates/index.html.j2.: 채점기가 templates/index.html.j2를 자체 템플릿으로 바꿨습니다.
The file must be made from the template in templates/, and not from text that is kept elsewhere.: 파일은 다른 곳에 적어 둔 텍스트가 아니라 templates/의 템플릿으로 만들어야 합니다.
port.yml reloads nginx when the port changes, and only then: port.yml이 포트가 바뀔 때에만 nginx를 리로드함
The text after notify must be a handler's name exactly, capitals included.: notify 뒤의 텍스트는 대소문자까지 핸들러의 이름과 정확히 같아야 합니다.
notify is not an argument of the module. Line it up with the module's name.: notify는 모듈의 인수가 아닙니다. 들여쓰기를 모듈 이름에 맞추세요.
Set http_port in group_vars/web.yml.: group_vars/web.yml에서 http_port를 설정하세요.
The grader installed nginx and a page on the web servers.: 채점기가 웹 서버에 nginx와 페이지를 설치했습니다.
Put the template at this path on the whole group web, with http_port set to 8080.: http_port를 8080으로 설정하고, web 그룹 전체에서 이 경로에 템플릿을 배치하세요.
"Compare the template's listen and root lines with the lesson. If they are right, nginx must read the new file: the handler needs `state: reloaded` or `restarted`.": "템플릿의 listen 줄과 root 줄을 레슨과 비교하세요. 맞다면 nginx가 새 파일을 읽게 해야 합니다. 핸들러에는 `state: reloaded`나 `restarted`가 필요합니다."
Reload nginx from a handler, which the template task notifies, and not from a task.: nginx는 태스크가 아니라, template 태스크의 알림을 받는 핸들러에서 리로드하세요.
The grader gave http_port another value on each host. The template must listen on that variable, and each change must notify the handler.: 채점기가 호스트마다 http_port에 다른 값을 주었습니다. 템플릿은 이 변수의 포트에서 연결을 기다려야 하고, 바뀔 때마다 핸들러에 알려야 합니다.
nginx may be reloaded or restarted only by a handler, and only when the file has really changed.: nginx는 핸들러로만, 그리고 파일이 실제로 바뀌었을 때만 리로드하거나 재시작해야 합니다.
The grader put a template of its own in templates/shop.conf.j2, and skipped the handlers.: 채점기가 templates/shop.conf.j2를 자체 템플릿으로 바꾸고 핸들러를 건너뛰었습니다.
The group web has http_port: web 그룹에 http_port가 있음
users.yml keeps the accounts in line with the lists: users.yml이 계정을 리스트와 일치하게 유지함
ansible-core lacks that module. Make the folder with file, and the key's file with copy.: ansible-core에는 그 모듈이 없습니다. 폴더는 file로, 키 파일은 copy로 만드세요.
Put the lists in group_vars/all.yml, so that every host has them.: 모든 호스트에서 쓸 수 있도록 리스트를 group_vars/all.yml에 넣으세요.
item exists only in a task with a loop. Line `loop` up with the module's name.: item은 반복문이 있는 태스크에만 존재합니다. `loop`의 들여쓰기를 모듈 이름에 맞추세요.
'A bare name is just text. Write `loop: "{{ team }}"`.': '이름만 적으면 그냥 텍스트입니다. `loop: "{{ team }}"`처럼 적으세요.'
copy makes no folders. Make .ssh first, with the module file.: copy는 폴더를 만들지 않습니다. 먼저 file 모듈로 .ssh를 만드세요.
The grader made an account for tom.: 채점기가 tom의 계정을 만들었습니다.
"Each member of team needs an account with the listed groups and the shell /bin/bash, on `hosts: all`.": "`hosts: all`에서 team의 각 팀원에게, 나열된 그룹에 속하고 셸이 /bin/bash인 계정이 있어야 합니다."
Make the folder, with the user as its owner and the mode "0700".: 사용자를 소유자로 하고 모드를 "0700"으로 지정해 폴더를 만드세요.
Copy each member's own file from keys/, with the user as its owner and the mode "0600".: 각 팀원 본인의 파일을 keys/에서 복사하고, 소유자를 해당 사용자로, 모드를 "0600"으로 지정하세요.
"tom is in the lesson's list of leavers, so his account must go. Compare group_vars/all.yml with the lesson, and give the task `state: absent`.": "tom은 레슨의 leavers 리스트에 있으므로 계정을 삭제해야 합니다. group_vars/all.yml을 레슨과 비교하고, 태스크에 `state: absent`를 지정하세요."
The grader put two keys in keys/, and made accounts for <<gone>>, <<left>>, <<guest>> and <<old>>. The last has an old key, and wrong modes.: 채점기가 keys/에 키 두 개를 넣고 <<gone>>, <<left>>, <<guest>>, <<old>>의 계정을 만들었습니다. 마지막 계정은 키가 오래되었고 모드도 틀려 있습니다.
The grader gave team other members. Loop over that variable, and take the name and the groups from each item.: 채점기가 team에 다른 팀원을 넣었습니다. 이 변수로 반복하면서 각 항목에서 이름과 그룹을 가져오세요.
"This member already had an account, in the group staff. The module user brings it up to date, and keeps that group with `append: true`.": "이 팀원은 이미 계정이 있었고 staff 그룹에 속해 있었습니다. user 모듈은 그 계정을 갱신하며, `append: true`를 지정하면 그 그룹도 유지합니다."
Each member's key comes from keys/NAME.pub.: 각 팀원의 키는 keys/NAME.pub에서 가져옵니다.
This member has a new key in keys/. Write it also when the account and the file exist already.: 이 팀원은 keys/에 새 키가 있습니다. 계정과 파일이 이미 있을 때에도 키를 쓰세요.
A member gets only the groups of its own item.: 팀원에게는 자기 항목에 있는 그룹만 부여합니다.
"The grader put this name in leavers. Loop over that variable, with `state: absent`.": "채점기가 이 이름을 leavers에 넣었습니다. `state: absent`를 지정하고 이 변수로 반복하세요."
This account is in neither list, so it must stay. Remove only the names in leavers.: 이 계정은 어느 리스트에도 없으므로 남아 있어야 합니다. leavers에 있는 이름만 삭제하세요.
"Use the modules user, file and copy, which act only on a difference. `state: touch` and shell act on every run.": "차이가 있을 때만 동작하는 user, file, copy 모듈을 쓰세요. `state: touch`와 shell은 실행할 때마다 동작합니다."
The group all has team and leavers: all 그룹에 team과 leavers가 있음
The role balancer shares requests between any web servers: balancer 롤이 어떤 웹 서버들에든 요청을 나누어 보냄
The role is the folder roles/balancer, beside the playbook.: 롤은 플레이북과 같은 위치에 있는 roles/balancer 폴더입니다.
A role's main.yml is a plain list, with no `hosts:`, `tasks:` or `handlers:` above it.: 롤의 main.yml은 단순한 리스트이며, 그 위에 `hosts:`, `tasks:`, `handlers:`를 적지 않습니다.
lb1 is not in the group web, so it has no http_port. Ask hostvars for that of each web server.: lb1은 web 그룹에 속하지 않으므로 http_port가 없습니다. 각 웹 서버의 값을 hostvars에서 가져오세요.
Loop over the group web only, and set http_port in group_vars/web.yml.: web 그룹만 대상으로 반복하고, group_vars/web.yml에서 http_port를 설정하세요.
Set it in roles/balancer/defaults/main.yml.: 이 변수는 roles/balancer/defaults/main.yml에서 설정하세요.
"HAProxy belongs on the balancer only. Write `hosts: lb`.": "HAProxy는 밸런서에만 설치해야 합니다. `hosts: lb`라고 쓰세요."
The role itself must install haproxy, before it starts the service.: 서비스를 시작하기 전에 롤이 직접 haproxy를 설치해야 합니다.
The grader started a server on port 8080 of web1 and of web2.: 채점기가 web1과 web2의 8080번 포트에서 서버를 시작했습니다.
balancer.yml must give the role to the group lb, and the role must install haproxy.: balancer.yml은 lb 그룹에 롤을 적용해야 하고, 롤은 haproxy를 설치해야 합니다.
HAProxy must listen on port 80 and pass requests to port 8080 of the web servers. It starts when it is installed, so a handler must restart it to read your configuration.: HAProxy는 80번 포트에서 연결을 기다리고 요청을 웹 서버의 8080번 포트로 넘겨야 합니다. HAProxy는 설치될 때 시작되므로, 작성한 설정을 읽게 하려면 핸들러로 재시작해야 합니다.
Write a server line for each host of the group web, and keep `balance roundrobin`.: web 그룹의 호스트마다 server 줄을 쓰고, `balance roundrobin`은 그대로 두세요.
Keep the lesson's `stats socket` line, and name each server after its host.: 레슨의 `stats socket` 줄을 그대로 두고, 각 서버의 이름에는 호스트 이름을 쓰세요.
The grader wrote its own balancer.yml and inventory. There, web has web2, <<east>> and <<west>>, each with its own http_port. It also disabled and removed haproxy.: 채점기가 자체 balancer.yml과 인벤토리를 썼습니다. web에는 web2, <<east>>, <<west>> 호스트가 있고 http_port는 각각 다릅니다. 또한 haproxy의 자동 시작을 끄고 제거했습니다.
The grader used the role in its own playbook, with another balancer_port. The role must do all the work, and set that variable in defaults/, not in vars/.: 채점기가 balancer_port를 바꾼 자체 플레이북에서 이 롤을 사용했습니다. 모든 작업은 롤이 해야 하고, 이 변수는 vars/가 아니라 defaults/에서 설정해야 합니다.
The grader took web1 out of the group web. Loop over groups['web'] in the template, and notify the handler.: 채점기가 web1을 web 그룹에서 뺐습니다. 템플릿에서 groups['web']으로 반복하고, 핸들러에 알리세요.
Write a server line for each host of the group web, however many there are, and name it after the host.: web 그룹의 호스트가 몇 대이든 호스트마다 server 줄을 쓰고, 호스트의 이름을 붙이세요.
Each web server has an http_port of its own. Take it from hostvars inside the loop, for the host of that line.: http_port는 웹 서버마다 다릅니다. 반복문 안에서 그 줄의 호스트 값을 hostvars에서 가져오세요.
"The grader disabled the service. The role needs a task with `state: started` and `enabled: true`.": "채점기가 서비스의 자동 시작을 껐습니다. 롤에는 `state: started`와 `enabled: true`를 지정한 태스크가 필요합니다."
HAProxy may be restarted or reloaded only by a handler, and only when its configuration has really changed.: HAProxy는 핸들러로만, 그리고 설정이 실제로 바뀌었을 때만 재시작하거나 리로드해야 합니다.
The grader added a comment to haproxy.cfg on lb1, and skipped the handlers.: 채점기가 lb1의 haproxy.cfg에 주석을 덧붙이고 핸들러를 건너뛰었습니다.
The grader stopped and disabled HAProxy.: 채점기가 HAProxy를 중지하고 자동 시작을 껐습니다.
"The grader stopped the service. The role needs a task with `state: started`, since a handler runs only after a change.": "채점기가 서비스를 중지했습니다. 핸들러는 변경이 있을 때만 실행되므로, 롤에는 `state: started`를 지정한 태스크가 필요합니다."
A role brings its own default, so that it works wherever it is used.: 롤은 어디에서 쓰이든 동작하도록 자체 기본값을 갖춥니다.
Encrypt it with `ansible-vault encrypt`, and leave no readable token in it.: "`ansible-vault encrypt`로 이 파일을 암호화하고, 파일에 읽을 수 있는 토큰을 남기지 마세요."
token.yml delivers the token without showing it: token.yml이 토큰을 드러내지 않고 전달함
vault-pass.txt must hold the password with which you encrypted vars/vault.yml.: vault-pass.txt에는 vars/vault.yml을 암호화할 때 쓴 비밀번호가 들어 있어야 합니다.
The play must name vars/vault.yml under vars_files, and that file must set api_token.: 플레이의 vars_files에 vars/vault.yml을 지정해야 하고, 그 파일에서 api_token을 설정해야 합니다.
no_log hides the error too. Take it out for a moment, and run the playbook to see the cause.: no_log는 오류까지 숨깁니다. 잠시 빼고 플레이북을 실행해 원인을 확인하세요.
Write this one line on the whole group web, with the token from the lesson.: 레슨에 나온 토큰으로 이 한 줄을 web 그룹 전체에 쓰세요.
The file is plain text on the host, so its owner, group and mode must keep others out.: 호스트의 파일은 암호화되지 않은 텍스트이므로 소유자, 그룹, 모드로 다른 사람이 읽지 못하게 해야 합니다.
"The token belongs on the web servers only. Write `hosts: web`.": "토큰은 웹 서버에만 두어야 합니다. `hosts: web`이라고 쓰세요."
"The grader runs with --diff and -v. Give each task that handles the token `no_log: true`, and remove any debug task.": "채점기는 --diff와 -v를 붙여 실행합니다. 토큰을 다루는 태스크마다 `no_log: true`를 붙이고, debug 태스크가 있으면 제거하세요."
The grader put another token in vars/vault.yml, and changed the owner, group and mode of /etc/shop.env on web2.: 채점기가 vars/vault.yml에 다른 토큰을 넣고, web2에 있는 /etc/shop.env의 소유자, 그룹, 모드를 바꿨습니다.
The grader put another api_token in vars/vault.yml. The token must come from there alone, and replace the old one.: 채점기가 vars/vault.yml에 다른 api_token을 넣었습니다. 토큰은 이 파일에서만 가져와야 하고, 이전 토큰을 대체해야 합니다.
Write the file with copy or template, which act only on a difference.: 파일은 차이가 있을 때만 동작하는 copy나 template으로 쓰세요.
The token is in the vault: 토큰이 Vault에 들어 있음
Set api_token to the token in vars/vault.yml itself, and keep the token in no other file.: vars/vault.yml 자체에서 api_token을 토큰으로 설정하고, 다른 파일에는 토큰을 두지 마세요.
update.yml installs a good release, and backs out of a broken one: update.yml이 정상 릴리스는 설치하고 불량 릴리스는 되돌림
"The command pool is on the balancer. Give the task `delegate_to: lb1`.": "pool 명령은 밸런서에 있습니다. 태스크에 `delegate_to: lb1`을 붙이세요."
Each server has an http_port of its own. The health check must take its port from that variable.: http_port는 서버마다 다릅니다. 헬스 체크의 포트는 이 변수에서 가져와야 합니다.
"uri keeps the page only with `return_content: true`.": "uri는 `return_content: true`를 지정해야만 페이지 내용을 보관합니다."
The grader set up the shop, and brought a good release. Its ports.ini gives web1 the http_port <<8100..8499>>, and web2 <<8500..8999>>.: 채점기가 상점을 준비하고 정상 릴리스를 사용했습니다. 채점용 ports.ini에서 http_port는 web1이 <<8100..8499>>, web2가 <<8500..8999>>입니다.
Copy the file that the variable release names to every web server.: release 변수가 가리키는 파일을 모든 웹 서버에 복사하세요.
The release must be readable by all. Give it the mode "0644".: 릴리스는 누구나 읽을 수 있어야 합니다. 모드를 "0644"로 지정하세요.
Take each server out with `pool out`, before you copy the release.: 릴리스를 복사하기 전에 각 서버를 `pool out`으로 풀에서 빼세요.
A server must be put back with `pool in`, whether the release was good or not. That is what `always` is for.: 릴리스가 정상이든 아니든 서버는 `pool in`으로 풀에 다시 넣어야 합니다. `always`는 바로 이럴 때 씁니다.
Put each server back only when it has the new release.: 각 서버는 새 릴리스가 설치된 뒤에만 풀에 다시 넣으세요.
"Both servers were out at once, so the shop was closed. Give the play `serial: 1`.": "두 서버가 동시에 풀에서 빠져 상점이 닫혔습니다. 플레이에 `serial: 1`을 지정하세요."
'The grader put release 101 on web1 and 102 on web2, and brought a broken release, which says "status: not ok".': '채점기가 web1에 릴리스 101, web2에 102를 넣고, "status: not ok"라고 적힌 불량 릴리스를 사용했습니다.'
After a broken release, the rescue must bring back the file that the server had before. The health check must ask that server, not the balancer.: 릴리스가 불량이면 rescue에서 그 서버에 원래 있던 파일을 복원해야 합니다. 헬스 체크는 밸런서가 아니라 그 서버에 요청해야 합니다.
Visitors saw the broken release. Bring the previous one back before `pool in`.: 방문자에게 불량 릴리스가 보였습니다. `pool in` 전에 이전 릴리스를 복원하세요.
Try the release on one server, out of the pool. When it fails there, stop before the next.: 릴리스는 풀에서 뺀 서버 한 대에서 시험하세요. 거기서 실패하면 다음 서버로 넘어가기 전에 멈추세요.
"The health check must look for `status: ok` in the server's own page, and the rescue must end with the module fail.": "헬스 체크는 그 서버 자체의 페이지에서 `status: ok`를 찾아야 하고, rescue는 fail 모듈로 끝나야 합니다."
'The grader brought a release whose file is good, but which does not work on web2: there its page says "status: not ok".': '채점기가 파일은 정상이지만 web2에서는 동작하지 않는 릴리스를 사용했습니다. web2의 페이지에는 "status: not ok"가 나옵니다.'
Only the server can say whether a release works on it. Fetch /shop.txt from the host that is being updated, and judge that page, not the file.: 릴리스가 그 서버에서 동작하는지는 서버에 물어봐야 알 수 있습니다. 업데이트 중인 호스트에서 /shop.txt를 가져와, 파일이 아니라 그 페이지로 판정하세요.
End each server line with `check`, so that HAProxy skips a server that is down.: HAProxy가 멈춘 서버를 건너뛰도록 각 server 줄 끝에 `check`를 붙이세요.
