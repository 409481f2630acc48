1:
  config:
    - |
      Ansible은 현재 폴더의 `ansible.cfg`에서 기본 인벤토리를 정합니다. `/root/ansplug`에서 실제로 읽힌 설정을 확인하십시오.

      ```sh
      ansible-config dump --only-changed
      ```
    - |
      설정 이름은 `inventory`이며, `[defaults]` 아래에 있을 때만 적용됩니다. 적어 두었는데도 효과가 없다면 파일을 바이트 순서 표시(BOM) 없이 저장하고 `chmod o-w /root/ansplug`를 실행하십시오.
    - |
      `/root/ansplug/ansible.cfg`의 `[defaults]` 아래에 다음 줄을 따옴표 없이 넣습니다.

      ```ini
      inventory = ./inventory/hosts.ini
      ```
  inventory:
    - |
      Ansible이 읽은 내용을 레슨의 표와 비교하십시오. 호스트는 4대, 그룹은 3개, 변수는 호스트마다 5개입니다.

      ```sh
      ansible-inventory --list
      ```
    - |
      각 호스트는 자신의 `[group]` 아래 한 줄에 `key=value` 쌍을 나열해 적습니다. `svc_name`은 공백이 있으므로 따옴표로 감쌉니다. `svc_port`는 숫자여야 하므로 감싸지 않습니다. `host_vars/`의 값은 `hosts.ini`의 값보다 우선합니다.
    - |
      다음은 `[db]` 아래에 적을 `db1` 줄의 앞부분입니다. 같은 줄에 `svc_name="Main DB!"`를 덧붙이고, 다른 호스트도 같은 방식으로 적은 뒤, `[all:vars]` 아래에 `ansible_user=root`를 넣으십시오.

      ```ini
      db1 ansible_host=127.0.0.1 ansible_port=2222 svc_port=5432
      ```
  ping:
    - |
      확인하는 것은 두 가지입니다. 호스트가 지금 SSH로 응답해야 하고, `out/ping.txt`에 네 호스트의 응답이 모두 있어야 합니다. 먼저 첫 번째만 시험해 보십시오.

      ```sh
      ansible all -m ansible.builtin.ping
      ```
    - |
      `ansible_connection=local`은 SSH를 거치지 않으므로, 있다면 지우십시오. 네 호스트가 모두 `pong`으로 응답하면 로그를 새로 저장합니다.

      ```sh
      ansible all -m ansible.builtin.ping -o > out/ping.txt 2>&1
      ```

2:
  plugin:
    - |
      `filter_plugins/labfilters.py`에는 함수 하나와, `filters()`에서 `"slugify"`를 그 함수에 연결하는 `FilterModule`이라는 클래스가 필요합니다. 작성한 뒤에는 까다로운 입력으로 함수를 시험해 보십시오.

      ```sh
      python3 -c 'from filter_plugins.labfilters import slugify
      print(slugify(" (My_App -- 2)! "))'
      ```
    - |
      네 단계로 처리합니다. `isinstance(value, str)`가 아니면 `AnsibleFilterError`를 발생시키고, 소문자로 바꾸고, 영문자와 숫자가 아닌 문자가 이어진 구간을 각각 `-` 하나로 바꾸고, 양 끝의 `-`를 없앱니다. `\W`는 밑줄과 일치하지 않으므로 남길 문자를 직접 나열하십시오.
    - |
      타입을 검사한 뒤에는 한 줄이면 됩니다. `import re`를 잊지 마십시오.

      ```python
      return re.sub(r"[^a-z0-9]+", "-", value.lower()).strip("-")
      ```
  replay:
    - |
      플레이북이 직접 `slugify`의 반환값으로 `out/slug.txt`를 만들어야 합니다. 파일을 지우고 `ansible-playbook slug.yml`을 실행해 무엇이 만들어지는지 확인하십시오.
    - |
      `slug.yml`은 작업 공간 바로 아래에 둡니다. `localhost`에서 실행하는 `ansible.builtin.copy` 태스크 하나면 충분하며, 그 `content`에서 필터를 호출합니다. 완성된 슬러그가 아니라 원래 문자열을 넘기십시오.
    - |
      `copy`에 다음 인수를 주고 플레이북을 다시 실행하십시오.

      ```yaml
      dest: /root/ansplug/out/slug.txt
      content: "{{ 'Web Server 01!!' | slugify }}\n"
      ```

3:
  plugin:
    - |
      `filters()`가 이미 반환하는 딕셔너리에 `slugify`와 나란히 `port_class`를 추가합니다. 그런 다음 경계를 시험해 보십시오. 1023, 1024, 49151, 49152, `True`의 결과는 각각 무엇입니까?
    - |
      고정된 숫자가 아니라 인수와 비교합니다. `system`은 `value < privileged_below`이고 `dynamic`은 `value >= dynamic_from`입니다. 그 전에 타입을 검사하십시오. `True`는 `isinstance(value, int)`를 통과하고, `type(value) is int`는 인벤토리의 숫자까지 거부합니다.
    - |
      함수 첫머리에서 다음 검사를 한 뒤 두 경곗값과 비교합니다.

      ```python
      if isinstance(value, bool) or not isinstance(value, int):
          raise AnsibleFilterError(f"not an integer: {value!r}")
      ```
  replay:
    - |
      `ansible-playbook ports.yml`을 실행하고 `out/ports.txt`를 줄 순서까지 레슨과 비교하십시오. 모든 `CLASS`는 `port_class`에서 나와야 합니다.
    - |
      `localhost`에서 `copy` 태스크 하나를 쓰고 `content`에 `{% for %}` 블록을 넣습니다. 반복 대상은 `groups['all'] | sort`입니다. 호스트 `h`의 포트는 `hostvars[h].svc_port`입니다.
    - |
      다음 줄을 `{% for h in groups['all'] | sort %}`와 `{% endfor %}` 사이에 넣고 플레이북을 다시 실행하십시오.

      ```jinja
      {% set port = hostvars[h].svc_port %}
      {{ h }} {{ port }} {{ port | port_class }}
      ```

4:
  plugin:
    - |
      테스트는 필터가 아닙니다. 폴더, 클래스, 메서드의 이름이 모두 다릅니다. `test_plugins/labtests.py`를 레슨의 표와 비교하십시오.
    - |
      클래스는 `TestModule`이고, 그 `tests()`가 `{"reserved_port": reserved_port}`를 반환합니다. 함수는 단어가 아니라 실제 `True` 또는 `False`를 반환해야 합니다. 1023은 예약된 포트이고 1024는 아닙니다.
    - |
      비교 결과는 그 자체로 불리언이므로 함수 본문은 다음과 같습니다.

      ```python
      return value < 1024
      ```
  replay:
    - |
      `reserved.yml`은 `ports.yml`과 형태가 같습니다. 테스트는 예 또는 아니요로 답하고, 플레이북이 그 답을 `reserved` 또는 `free`로 바꿉니다.
    - |
      테스트는 `|`가 아니라 `is`로 호출하고, `A if CONDITION else B` 형태로 그 결과에 따라 단어를 고릅니다. 플레이북에서 포트를 1024와 비교하거나 `port_class`를 쓰는 것은 인정되지 않습니다.
    - |
      `port`를 `hostvars[h].svc_port`로 설정해 두면 마지막 열은 다음과 같습니다. 플레이북을 다시 실행해 `out/reserved.txt`를 갱신하십시오.

      ```jinja
      {{ 'reserved' if port is reserved_port else 'free' }}
      ```

5:
  plugin:
    - |
      룩업의 이름은 파일 이름인 `lookup_plugins/labregistry.py`에서 정해집니다. 이 파일에는 `run()` 메서드가 있는 `LookupModule(LookupBase)` 클래스가 필요합니다. `registry.json`을 준비한 뒤 시험해 보십시오.

      ```sh
      ansible localhost --playbook-dir . -m ansible.builtin.debug \
        -a "msg={{ lookup('labregistry', 'web') }}"
      ```
    - |
      키는 `terms`로, `registry=`는 `kwargs`로 들어옵니다. 호출할 때마다 파일을 읽고, 어느 폴더에서나 동작하도록 기본값은 절대 경로로 합니다. 값이 하나여도 리스트를 반환하십시오.
    - |
      `run()`을 첫째 줄로 시작해 둘째 줄로 끝냅니다. 그 사이에서 JSON을 `table`로 읽어 들이고, `OSError`가 나거나 `table`에 키가 없으면 `AnsibleError`를 발생시킵니다.

      ```python
      path = kwargs.get("registry", "/root/ansplug/registry.json")
      return [table[key] for key in terms]
      ```
  file:
    - |
      `registry.json`은 `/root/ansplug` 바로 아래에 있어야 하며 올바른 JSON이어야 합니다. Python이 읽을 수 있는지 확인하십시오.

      ```sh
      python3 -m json.tool registry.json
      ```
    - |
      JSON에서는 큰따옴표를 쓰고 마지막 항목 뒤에 쉼표를 붙이지 않습니다. `web`을 `seoul-a`에, `db`를 `seoul-b`에, `edge`를 `seoul-c`에 대응시키는 객체 하나를 작성하십시오.
  replay:
    - |
      `out/regions.txt`는 호스트가 아니라 그룹마다 한 줄입니다. 각 리전은 `labregistry`에서 나와야 하며, `registry.json`을 다른 방법으로 읽으면 인정되지 않습니다.
    - |
      `copy`의 `content`에서 `['db', 'edge', 'web']`을 반복하고, 반복 변수를 따옴표 없이 룩업에 넘깁니다. `lookup()`은 값 자체를 주지만 `query()`는 리스트를 주므로 대괄호까지 출력됩니다.
    - |
      다음 줄을 `{% for g in ['db', 'edge', 'web'] %}`와 `{% endfor %}` 사이에 넣고 플레이북을 다시 실행하십시오.

      ```jinja
      {{ g }} {{ lookup('labregistry', g) }}
      ```

6:
  plugin:
    - |
      Ansible은 폴더를 따라 `labhub.site.slugify`를 찾으므로 모든 계층의 이름이 정확해야 합니다. `find collections -type f`의 출력을 레슨의 트리와 비교하십시오.
    - |
      `ansible_collections/` 계층이 필요하며, 컬렉션 안의 폴더는 `filter_plugins/`가 아니라 `plugins/filter/`입니다. 복사본은 따로 채점되므로, 복사한 뒤에 `slugify`를 고쳤다면 다시 복사하십시오.
    - |
      작업 공간에서 다음을 실행하십시오.

      ```sh
      dir=collections/ansible_collections/labhub/site/plugins/filter
      mkdir -p "$dir" && cp filter_plugins/labfilters.py "$dir"
      ```
  file:
    - |
      컬렉션은 `galaxy.yml`에 자신의 이름을 밝힙니다. Ansible은 이 파일이 없어도 필터를 불러오므로, 플레이북이 실행된다고 해서 파일이 올바른 것은 아닙니다.
    - |
      파일은 `collections/ansible_collections/labhub/site/galaxy.yml`이며 `plugins/`와 같은 위치에 둡니다. 최상위에 다음 두 키가 필요합니다.

      ```yaml
      namespace: labhub
      name: site
      ```
  config:
    - |
      이 설정이 없어도 `fqcn.yml`은 동작할 수 있지만, 이 단계에서는 설정이 필요합니다. 다음 출력의 `COLLECTIONS_PATHS`에 자신의 폴더가 있는지 확인하십시오.

      ```sh
      ansible-config dump --only-changed
      ```
    - |
      `ansible.cfg`에 이미 있는 `[defaults]` 아래에 다음 줄을 추가하고 `inventory` 줄은 그대로 둡니다. 철자에 주의하십시오. `collections_paths`는 무시됩니다.

      ```ini
      collections_path = ./collections
      ```
  replay:
    - |
      `fqcn.yml`은 `slug.yml`과 거의 같고 입력과 출력 파일이 다릅니다. 두 `slugify` 가운데 어느 쪽을 호출하고 있습니까?
    - |
      그냥 `slugify`라고 쓰면 플레이에 `collections:` 키워드가 있어도 `filter_plugins/`의 것이 쓰입니다. 컬렉션의 필터에는 전체 이름이 필요합니다.
    - |
      `copy`에 다음 인수를 주고 플레이북을 다시 실행하십시오.

      ```yaml
      dest: /root/ansplug/out/fqcn.txt
      content: "{{ 'Prod DB 02!!' | labhub.site.slugify }}\n"
      ```

7:
  module:
    - |
      레슨의 `make_dir`처럼 살펴보고, 비교하고, 차이가 있을 때만 바꿉니다. 다음 명령을 두 번 실행하십시오. 첫 번째 실행만 변경을 보고해야 합니다. 그런 다음 다른 `content`에 `--check`를 붙여 시험해 보십시오.

      ```sh
      ansible web1 --playbook-dir . -m lab_marker \
        -a "path=/tmp/try.marker content=hello"
      ```
    - |
      파일 전체를 읽고(없으면 `None`으로 둡니다) 쓰려는 내용과 그대로 비교합니다. 어느 쪽에서도 공백이나 줄바꿈을 없애지 마십시오. `AnsibleModule`에 `supports_check_mode=True`를 넘기고, 체크 모드에서도 실제 실행과 같은 방법으로 `changed`를 구합니다.
    - |
      파일 내용을 `current`에 담고 다음과 같이 판단합니다. 쓰기는 `if` 안에서만 `"w"` 모드로 하고, 마지막에 `if` 밖에서 `module.exit_json(changed=changed)`를 호출합니다.

      ```python
      changed = current != module.params["content"]
      if changed and not module.check_mode:
      ```
  replay:
    - |
      `marker.yml`은 `web` 그룹에서 SSH를 통해 `lab_marker` 자체를 실행해야 합니다. 두 번 실행하고 실행 요약(recap)을 읽어 보십시오. `web1`과 `web2`가 나오고 두 번째에는 `changed=0`이어야 합니다.
    - |
      `hosts: web`을 쓰고, 로컬 연결이나 `localhost`로의 위임은 쓰지 않습니다. 모듈에는 다음 인수를 줍니다.

      ```yaml
      path: "/root/ansplug/out/{{ inventory_hostname }}.marker"
      content: "{{ inventory_hostname }}\n"
      ```
    - |
      이전 시도에서 남은 `out/db1.marker`나 `out/cache1.marker`가 있으면 지웁니다. 그런 다음 첫 번째가 아닌 두 번째 실행을 저장하십시오.

      ```sh
      ansible-playbook marker.yml
      ansible-playbook marker.yml > out/marker_run2.txt 2>&1
      ```

8:
  replay:
    - |
      `ports.yml`에서 출발해 열을 하나씩 추가하십시오. `slugify`, `port_class`, `reserved_port`, `labregistry`가 각자 자기 열을 채워야 합니다. 한 열을 다른 열에서 계산해 내지 마십시오.
    - |
      반복문 안에서 `{% set v = hostvars[h] %}`를 쓰면 줄이 짧아집니다. 포트 관련 열은 3단계, 4단계와 같고, 새 열은 다음 두 개입니다. 템플릿에서는 여섯 필드를 모두 한 줄에 적습니다.

      ```jinja
      {{ v.svc_name | slugify }}
      {{ lookup('labregistry', v.group_names[0]) }}
      ```
    - |
      `copy` 태스크 하나면 충분합니다. 타임스탬프, `shell` 태스크, 파일 삭제나 touch가 있으면 실행할 때마다 변경이 됩니다. 두 번째 실행을 저장하십시오.

      ```sh
      ansible-playbook report.yml
      ansible-playbook report.yml > out/report_run2.txt 2>&1
      ```
