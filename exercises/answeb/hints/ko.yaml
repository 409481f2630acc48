1:
  config:
    - |
      `/root/answeb`에서 Ansible이 실제로 읽은 설정을 확인하십시오.

      ```sh
      ansible-config dump --only-changed
      ```
    - |
      `ansible.cfg`의 `[defaults]` 바로 아래에 다음 줄을 넣습니다. 파일 끝에 넣으면 `[ssh_connection]`에 속하게 되어 아무 효과가 없습니다.

      ```ini
      inventory = inventory.ini
      ```
  inventory:
    - |
      `ansible-inventory --graph`는 Ansible이 읽은 내용을 보여 줍니다. 그룹은 `web`과 `lb` 두 개, 호스트는 세 대여야 합니다.
    - |
      `inventory.ini`는 다음과 같이 시작합니다. `lb` 그룹도 같은 방식으로 추가하십시오.

      ```ini
      [web]
      web1
      web2
      ```
  ping:
    - |
      `ansible all -m ping`을 실행하고 응답을 읽어 보십시오. 인벤토리에는 이름만 있으면 됩니다. 주소, 사용자, 연결 방식을 덧붙였다면 지우십시오.
    - |
      세 호스트가 모두 `pong`으로 응답하면 그 응답을 저장합니다.

      ```sh
      ansible all -m ping > out/ping.txt
      ```
  file:
    - |
      `out/id.txt`를 살펴보십시오. `uid=0(root)`가 두 번 나와야 합니다. 애드혹 명령을 root로 실행하는 옵션은 무엇이었습니까?
    - |
      ```sh
      ansible web -m command -a id --become > out/id.txt
      ```
2:
  - |
    `ansible-playbook nginx.yml`을 직접 실행하고 첫 번째 오류를 읽어 보십시오. 직접 실행하면 되는데 채점에서는 안 된다면, 플레이북이 만들지 않는 무언가가 실습 중인 머신에 남아 있는 것입니다. `lab machines reset`을 실행한 뒤 다시 시도하십시오.
  - |
    `hosts: web`과 `become: true`를 지정한 플레이 하나와, 패키지용과 서비스용 태스크 두 개가 필요합니다. Debian은 nginx를 설치할 때 시작해 주지만, 중지된 nginx를 다시 시작하는 것은 두 번째 태스크뿐입니다.
  - |
    첫 번째 태스크는 `name: nginx`와 `state: present`로 `apt`를 호출합니다. 두 번째 태스크는 다음과 같습니다.

    ```yaml
        - name: Keep nginx running
          ansible.builtin.service:
            name: nginx
            state: started
            enabled: true
    ```
3:
  - |
    호스트에 어떤 변수가 있는지는 `ansible-inventory --host web1`로 확인합니다. 빠진 변수가 있으면 파일 이름이 `group_vars/web.yml`, `host_vars/web1.yml`, `host_vars/web2.yml`인지 확인하십시오. 파일에는 `rack: A1`처럼 콜론을 쓴 줄을 적습니다.
  - |
    플레이북의 태스크는 두 개입니다. `file`로 폴더를 만든 다음 `template`으로 페이지를 만듭니다. 템플릿의 빈칸은 제목, 호스트 이름, 랙, 버전 네 개입니다. 팩트는 플레이에서 `gather_facts`를 끄지 않았을 때만 있습니다.
  - |
    `templates/index.html.j2`는 다음과 같습니다. `copy`가 아니라 `template`으로 배치하고, 모드는 `"0644"`로 적으십시오.

    ```jinja
    <h1>{{ site_title }}</h1>
    <p>Served by {{ inventory_hostname }} in rack {{ rack }}</p>
    <p>Debian {{ ansible_facts['distribution_version'] }}</p>
    ```
4:
  - |
    `ansible-playbook port.yml -e http_port=8081`을 실행하십시오. 템플릿 태스크가 `changed`를 보고하고 이어서 `RUNNING HANDLER`가 나와야 합니다. nginx가 파일을 거부하면 `ssh web1 sudo nginx -t`로 이유를 알 수 있습니다.
  - |
    템플릿에는 세미콜론까지 포함해 `listen {{ http_port }};`가 필요합니다. 플레이에는 알림을 보내는 태스크 하나와 핸들러 하나를 둡니다. `tasks` 아래에서는 nginx를 재시작하지 않습니다.
  - |
    템플릿 태스크의 끝에 모듈 이름과 들여쓰기를 맞춰 `notify: Reload nginx`를 적습니다. 그런 다음 `tasks`와 들여쓰기를 맞춰 다음 내용을 추가합니다.

    ```yaml
      handlers:
        - name: Reload nginx
          ansible.builtin.service:
            name: nginx
            state: reloaded
    ```
5:
  - |
    태스크 네 개를 계정, `.ssh` 폴더, 키, 팀을 떠난 사람 순서로 작성하십시오. 앞의 세 개는 `team`을 반복합니다. `users.yml`에는 사람 이름이 나오지 않아야 합니다.
  - |
    `team`의 항목은 딕셔너리이므로 `item.name`, `item.groups`라고 씁니다. `leavers`의 항목은 그냥 이름이므로 `item`이라고 씁니다. `owner`를 지정하지 않으면 root가 만든 것은 root의 소유가 됩니다.
  - |
    `user` 태스크에는 `shell`, `groups`, `append: true`가 필요합니다. 다음은 키를 배치하는 태스크이며, 폴더를 만드는 태스크도 이와 비슷합니다.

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
    `tree roles`를 실행하면 `balancer` 아래에 `tasks/main.yml`, `handlers/main.yml`, `defaults/main.yml`, 템플릿까지 파일 네 개가 보여야 합니다. 모든 작업은 롤에 두고 `balancer.yml`에는 롤의 이름만 적습니다.
  - |
    태스크는 2단계와 4단계의 것을 HAProxy에 맞춘 것으로, 패키지, `notify`를 붙인 템플릿, 서비스입니다. 템플릿으로 만들어진 내용과 HAProxy가 이를 어떻게 해석하는지는 다음 명령으로 확인합니다.

    ```sh
    ssh lb1 cat /etc/haproxy/haproxy.cfg
    ssh lb1 sudo haproxy -c -f /etc/haproxy/haproxy.cfg
    ```
  - |
    `lb1`은 `web` 그룹에 속하지 않으므로 자신의 `http_port`가 없습니다. 템플릿의 끝부분을 다음과 같이 작성하십시오.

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
    `cat vars/vault.yml`에는 토큰이 보이지 않아야 하고, 다음 명령에는 콜론과 공백까지 그대로 `api_token: kiwi-7391-lantern` 줄이 보여야 합니다.

    ```sh
    ansible-vault view vars/vault.yml --vault-password-file vault-pass.txt
    ```
  - |
    파일을 암호화하려면 앞의 명령에서 `view`를 `encrypt`로 바꿔 실행합니다. 비밀번호를 잃어버렸다면 파일을 지우고 다시 작성하십시오. 플레이에서는 `vars_files` 아래에 이 파일을 지정해야 합니다.
  - |
    태스크 하나면 충분합니다.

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
    먼저 정상 릴리스부터 동작하게 하십시오. `serial: 1`과 태스크 네 개가 필요합니다. 그러면 `ssh lb1 cat /var/log/pool.log`의 출력이 `out web1`, `in web1`, `out web2`, `in web2`로 끝나야 합니다. 두 `pool` 태스크에는 `delegate_to: lb1`이 필요합니다.
  - |
    복사와 헬스 체크를 `block`에 넣고 `pool in`은 `always` 아래에 둡니다. `http://localhost:{{ http_port }}/shop.txt`를 가져오십시오. 밸런서에 요청하면 다른 서버가 응답합니다. 불량 릴리스도 오류 없이 제공되므로 페이지의 내용을 살펴봐야 합니다.
  - |
    레슨의 예제처럼 `register: previous`를 붙인 `stat`과 `/var/backups/shop.txt`로의 복사로 시작합니다. 그러면 rescue는 다음과 같습니다.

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
