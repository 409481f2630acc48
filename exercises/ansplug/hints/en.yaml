1:
  config:
    - |
      Ansible takes its default inventory from `ansible.cfg` in the current
      folder. In `/root/ansplug`, see which settings it really read:

      ```sh
      ansible-config dump --only-changed
      ```
    - |
      The setting is called `inventory`, and it counts only under
      `[defaults]`. If yours is there and has no effect, save the file without
      a byte-order mark and run `chmod o-w /root/ansplug`.
    - |
      In `/root/ansplug/ansible.cfg`, put this under `[defaults]`, without
      quotes:

      ```ini
      inventory = ./inventory/hosts.ini
      ```
  inventory:
    - |
      Compare what Ansible read with the table in the lesson: four hosts, three
      groups, and five variables for each host.

      ```sh
      ansible-inventory --list
      ```
    - |
      Each host takes one line of `key=value` pairs under its `[group]`. Quote
      `svc_name`, which holds spaces. Leave `svc_port` unquoted: it must be a
      number. A value in `host_vars/` wins over the one in `hosts.ini`.
    - |
      This is the start of the line for `db1`, under `[db]`. Add
      `svc_name="Main DB!"` to the same line, write the other hosts alike, and
      put `ansible_user=root` under `[all:vars]`.

      ```ini
      db1 ansible_host=127.0.0.1 ansible_port=2222 svc_port=5432
      ```
  ping:
    - |
      Two things count: the hosts answer over SSH now, and `out/ping.txt` shows
      all four answers. Try the first on its own:

      ```sh
      ansible all -m ansible.builtin.ping
      ```
    - |
      Remove any `ansible_connection=local`, since it goes around SSH. Once all
      four hosts say `pong`, save a fresh log:

      ```sh
      ansible all -m ansible.builtin.ping -o > out/ping.txt 2>&1
      ```

2:
  plugin:
    - |
      `filter_plugins/labfilters.py` needs a function, and a class named
      `FilterModule` whose `filters()` maps `"slugify"` to it. Then try the
      function on awkward input:

      ```sh
      python3 -c 'from filter_plugins.labfilters import slugify
      print(slugify(" (My_App -- 2)! "))'
      ```
    - |
      Work in four moves: raise `AnsibleFilterError` unless
      `isinstance(value, str)`, change to lower case, replace each run of other
      characters with one `-`, and strip `-` from both ends. `\W` misses the
      underscore, so list the characters you keep.
    - |
      After the type check, one line does the rest. Remember `import re`.

      ```python
      return re.sub(r"[^a-z0-9]+", "-", value.lower()).strip("-")
      ```
  replay:
    - |
      The playbook itself must make `out/slug.txt` out of what `slugify`
      returns. Delete the file, run `ansible-playbook slug.yml`, and see what
      comes back.
    - |
      Put `slug.yml` directly in the workspace. One `ansible.builtin.copy` task
      on `localhost` is enough, with the filter call in its `content`. Pass in
      the original text, not the finished slug.
    - |
      Give `copy` these arguments, then run the playbook again:

      ```yaml
      dest: /root/ansplug/out/slug.txt
      content: "{{ 'Web Server 01!!' | slugify }}\n"
      ```

3:
  plugin:
    - |
      Add `port_class` to the dict that `filters()` already returns, beside
      `slugify`. Then try the edges: what do 1023, 1024, 49151, 49152 and `True`
      give?
    - |
      Compare with the arguments, not with fixed numbers: `system` is
      `value < privileged_below`, and `dynamic` is `value >= dynamic_from`.
      Check the type first. `True` passes `isinstance(value, int)`, while
      `type(value) is int` turns inventory numbers away.
    - |
      Open the function with this check, then compare with the two bounds:

      ```python
      if isinstance(value, bool) or not isinstance(value, int):
          raise AnsibleFilterError(f"not an integer: {value!r}")
      ```
  replay:
    - |
      Run `ansible-playbook ports.yml` and compare `out/ports.txt` with the
      lesson, order included. Every `CLASS` must come from `port_class`.
    - |
      Use one `copy` task on `localhost`, with a `{% for %}` block in its
      `content`. Loop over `groups['all'] | sort`. The port of host `h` is
      `hostvars[h].svc_port`.
    - |
      Put these lines between `{% for h in groups['all'] | sort %}` and
      `{% endfor %}`, then run the playbook again:

      ```jinja
      {% set port = hostvars[h].svc_port %}
      {{ h }} {{ port }} {{ port | port_class }}
      ```

4:
  plugin:
    - |
      A test is not a filter: its folder, its class and its method all have
      other names. Compare `test_plugins/labtests.py` with the table in the
      lesson.
    - |
      The class is `TestModule`, and its `tests()` returns
      `{"reserved_port": reserved_port}`. The function must return a real
      `True` or `False`, not a word. 1023 is reserved; 1024 is not.
    - |
      A comparison is already a boolean, so the body of the function is:

      ```python
      return value < 1024
      ```
  replay:
    - |
      `reserved.yml` has the same shape as `ports.yml`. The test answers yes or
      no, and the playbook turns that into `reserved` or `free`.
    - |
      Call the test with `is`, not with `|`, and let it choose the word:
      `A if CONDITION else B`. Comparing the port with 1024 in the playbook, or
      using `port_class`, does not count.
    - |
      With `port` set to `hostvars[h].svc_port`, this is the last column. Run
      the playbook again to refresh `out/reserved.txt`.

      ```jinja
      {{ 'reserved' if port is reserved_port else 'free' }}
      ```

5:
  plugin:
    - |
      A lookup is named after its file, `lookup_plugins/labregistry.py`. That
      file needs a class `LookupModule(LookupBase)` with a `run()` method. With
      `registry.json` in place, try it:

      ```sh
      ansible localhost --playbook-dir . -m ansible.builtin.debug \
        -a "msg={{ lookup('labregistry', 'web') }}"
      ```
    - |
      The keys arrive in `terms`, and `registry=` in `kwargs`. Read the file on
      every call, and make the default an absolute path so that it works from
      any folder. Return a list, even for one value.
    - |
      Start `run()` with the first line and end it with the second. In between,
      load the JSON into `table`, and raise `AnsibleError` on an `OSError` or
      on a key that `table` lacks.

      ```python
      path = kwargs.get("registry", "/root/ansplug/registry.json")
      return [table[key] for key in terms]
      ```
  file:
    - |
      `registry.json` belongs directly in `/root/ansplug`, and must be valid
      JSON. See whether Python can read it:

      ```sh
      python3 -m json.tool registry.json
      ```
    - |
      JSON takes double quotes, and no comma after the last entry. Write one
      object that maps `web` to `seoul-a`, `db` to `seoul-b` and `edge` to
      `seoul-c`.
  replay:
    - |
      `out/regions.txt` has a line per group, not per host. Each region must
      come from `labregistry`, not from reading `registry.json` another way.
    - |
      Loop over `['db', 'edge', 'web']` in the `content` of `copy`, and pass the
      loop variable to the lookup without quotes. `lookup()` gives the bare
      value; `query()` gives a list, brackets and all.
    - |
      Put this between `{% for g in ['db', 'edge', 'web'] %}` and
      `{% endfor %}`, then run the playbook again:

      ```jinja
      {{ g }} {{ lookup('labregistry', g) }}
      ```

6:
  plugin:
    - |
      Ansible finds `labhub.site.slugify` by its folders, so each level must
      have the right name. Compare `find collections -type f` with the tree in
      the lesson.
    - |
      You need the `ansible_collections/` level, and inside the collection the
      folder is `plugins/filter/`, not `filter_plugins/`. The copy is graded on
      its own: if you have fixed `slugify` since, copy it again.
    - |
      Run this in the workspace:

      ```sh
      dir=collections/ansible_collections/labhub/site/plugins/filter
      mkdir -p "$dir" && cp filter_plugins/labfilters.py "$dir"
      ```
  file:
    - |
      A collection names itself in `galaxy.yml`. Ansible loads the filter
      without that file, so a playbook that runs does not show that it is right.
    - |
      The file is `collections/ansible_collections/labhub/site/galaxy.yml`,
      beside `plugins/`. It needs these two keys at the top level:

      ```yaml
      namespace: labhub
      name: site
      ```
  config:
    - |
      `fqcn.yml` may work without the setting, but the step asks for it. Look
      for your folder under `COLLECTIONS_PATHS` in:

      ```sh
      ansible-config dump --only-changed
      ```
    - |
      Add this under the `[defaults]` that `ansible.cfg` already has, and keep
      the `inventory` line. Mind the spelling: `collections_paths` is ignored.

      ```ini
      collections_path = ./collections
      ```
  replay:
    - |
      `fqcn.yml` is much like `slug.yml`, with another input and another file.
      Which of your two copies of `slugify` does it call?
    - |
      Plain `slugify` finds the copy in `filter_plugins/`, even if the play has
      a `collections:` keyword. A filter in a collection needs its full name.
    - |
      Give `copy` these arguments, then run the playbook again:

      ```yaml
      dest: /root/ansplug/out/fqcn.txt
      content: "{{ 'Prod DB 02!!' | labhub.site.slugify }}\n"
      ```

7:
  module:
    - |
      Follow `make_dir` in the lesson: look, compare, and act only on a
      difference. Run this twice; only the first run should report a change.
      Then try another `content` with `--check`.

      ```sh
      ansible web1 --playbook-dir . -m lab_marker \
        -a "path=/tmp/try.marker content=hello"
      ```
    - |
      Read the whole file, using `None` when it is missing, and compare it with
      exactly what you would write. Do not strip either side. Pass
      `supports_check_mode=True` to `AnsibleModule`, and work out `changed` the
      same way in check mode as in a real run.
    - |
      With the file's text in `current`, decide as below. Write only inside the
      `if`, in mode `"w"`, and end outside it with
      `module.exit_json(changed=changed)`.

      ```python
      changed = current != module.params["content"]
      if changed and not module.check_mode:
      ```
  replay:
    - |
      `marker.yml` must run `lab_marker` itself on the `web` group, over SSH.
      Run it twice and read the recap: it should list `web1` and `web2`, with
      `changed=0` the second time.
    - |
      Use `hosts: web`, with no local connection and no delegation to
      `localhost`. Give the module these arguments:

      ```yaml
      path: "/root/ansplug/out/{{ inventory_hostname }}.marker"
      content: "{{ inventory_hostname }}\n"
      ```
    - |
      Delete any `out/db1.marker` or `out/cache1.marker` left by an earlier try.
      Then save the second run, not the first:

      ```sh
      ansible-playbook marker.yml
      ansible-playbook marker.yml > out/marker_run2.txt 2>&1
      ```

8:
  replay:
    - |
      Start from `ports.yml` and add one column at a time. `slugify`,
      `port_class`, `reserved_port` and `labregistry` must each fill a column of
      their own; do not work one column out from another.
    - |
      Inside the loop, `{% set v = hostvars[h] %}` keeps the line short. The
      port columns are those of steps 3 and 4, and these are the two new ones.
      In your template, all six fields go on one line.

      ```jinja
      {{ v.svc_name | slugify }}
      {{ lookup('labregistry', v.group_names[0]) }}
      ```
    - |
      One `copy` task is enough. A timestamp, a `shell` task, or deleting or
      touching the file makes every run a change. Save the second run:

      ```sh
      ansible-playbook report.yml
      ansible-playbook report.yml > out/report_run2.txt 2>&1
      ```
