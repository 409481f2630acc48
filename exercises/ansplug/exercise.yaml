format: 1
name: ansplug
title: Four kinds of Ansible plugin

steps:
  - title: Inventory
    work: [ansible.cfg, inventory/hosts.ini, out/ping.txt]
    solve:
      - ansible all -m ansible.builtin.ping -o > out/ping.txt 2>&1
    checks:
      - kind: config
        setting: DEFAULT_HOST_LIST
        key: inventory
        paths: [inventory/hosts.ini, inventory]
      - kind: inventory
        file: inventory/hosts.ini
        vars: { ansible_host: 127.0.0.1, ansible_port: 2222, ansible_user: root }
        hosts:
          web1: { groups: [web], vars: { svc_port: 8080, svc_name: Web Front 01 } }
          web2: { groups: [web], vars: { svc_port: 9090, svc_name: Web Front 02 } }
          db1: { groups: [db], vars: { svc_port: 5432, svc_name: Main DB! } }
          cache1: { groups: [edge], vars: { svc_port: 443, svc_name: Edge Cache } }
      - kind: ping
        hosts: [cache1, db1, web1, web2]
        log: out/ping.txt

  - title: A filter
    work: [filter_plugins/labfilters.py, slug.yml, out/slug.txt]
    solve:
      - ansible-playbook slug.yml
    checks:
      - kind: plugin
        type: filter
        name: slugify
        path: filter_plugins/labfilters.py
        tolerates: &type-error
          AnsibleFilterTypeError: AnsibleFilterTypeError passes, but it is deprecated. The step names AnsibleFilterError.
        calls: &slugify-calls
          - expr: "'<<a>>' | PLUGIN"
            returns: <<a>>
            advice: A lower-case word should come back as it is.
          - expr: "'<<B>>' | PLUGIN"
            returns: <<b>>
            advice: Capitals must become lower case.
          - expr: "'<<a>>0123456789' | PLUGIN"
            returns: <<a>>0123456789
            advice: Digits are kept.
          - expr: "'<<A>> <<b>> <<10..99>>' | PLUGIN"
            returns: <<a>>-<<b>>-<<10..99>>
            advice: Each space between words becomes a hyphen.
          - expr: "'<<a>>   <<b>> - <<c>>--<<d>>' | PLUGIN"
            returns: <<a>>-<<b>>-<<c>>-<<d>>
            advice: A run of other characters, hyphens among them, becomes one hyphen and not several.
          - expr: "'<<a>>_<<b>>' | PLUGIN"
            returns: <<a>>-<<b>>
            advice: An underscore is neither a letter nor a digit, though \w and \W count it as part of a word.
          - expr: "'<<a>>.<<b>>/<<c>>!<<d>>' | PLUGIN"
            returns: <<a>>-<<b>>-<<c>>-<<d>>
            advice: Punctuation between words becomes a hyphen; it is not just dropped.
          - expr: "'  (<<a>> <<b>>)!? ' | PLUGIN"
            returns: <<a>>-<<b>>
            advice: No hyphen may be left at either end.
          - expr: name | PLUGIN
            vars: { name: "<<A>> <<c>>" }
            returns: <<a>>-<<c>>
            advice: &subclass Ansible hands inventory values over as subclasses of int and str, so test with isinstance(), not with type().
          - expr: name | PLUGIN
            vars: { name: "a!b\"c#d$e%f&g'h(i)j*k+l,m:n;o<p=q>r?s@t[u\\v]w^x`y{z|0}1~2\t3\n4" }
            returns: a-b-c-d-e-f-g-h-i-j-k-l-m-n-o-p-q-r-s-t-u-v-w-x-y-z-0-1-2-3-4
            advice: Every character other than a letter or a digit separates words.
          - expr: "'?!' | PLUGIN"
            returns: ""
            advice: With no letter or digit, nothing is left.
          - expr: "'' | PLUGIN"
            returns: ""
            advice: The empty string is a string too.
          - expr: <<100..999>> | PLUGIN
            raises: AnsibleFilterError
            advice: &non-string Anything but a string must raise AnsibleFilterError, not be converted.
          - { expr: none | PLUGIN, raises: AnsibleFilterError, advice: *non-string }
          - { expr: "['<<a>>'] | PLUGIN", raises: AnsibleFilterError, advice: *non-string }
          - { expr: true | PLUGIN, raises: AnsibleFilterError, advice: *non-string }
          - { expr: 1.5 | PLUGIN, raises: AnsibleFilterError, advice: *non-string }
          - { expr: "{'<<a>>': 1} | PLUGIN", raises: AnsibleFilterError, advice: *non-string }
      - kind: replay
        playbook: slug.yml
        makes:
          out/slug.txt: { lines: [web-server-01] }
        follows:
          - { type: filter, name: slugify, inputs: [Web Server 01!!] }

  - title: A filter with arguments
    work: [ports.yml, out/ports.txt, { path: filter_plugins/labfilters.py, mentions: port_class }]
    solve:
      - ansible-playbook ports.yml
    checks:
      - kind: plugin
        type: filter
        name: port_class
        path: filter_plugins/labfilters.py
        tolerates: *type-error
        calls:
          - { expr: <<1..1022>> | port_class, returns: system, advice: A port below 1024 is a system port. }
          - { expr: <<1025..49150>> | port_class, returns: user, advice: A port between the two bounds is a user port. }
          - { expr: <<49153..65535>> | port_class, returns: dynamic, advice: A port from 49152 up is dynamic. }
          - expr: 1023 | port_class
            returns: system
            advice: &lower Look at the lower boundary. Only ports below privileged_below are system ports; the bound itself is not.
          - { expr: 1024 | port_class, returns: user, advice: *lower }
          - expr: 49151 | port_class
            returns: user
            advice: &upper Look at the upper boundary. Ports from dynamic_from up are dynamic, the bound itself included.
          - { expr: 49152 | port_class, returns: dynamic, advice: *upper }
          - { expr: 1 | port_class, returns: system, advice: "1 is an integer, even though 1 == True." }
          - { expr: 65535 | port_class, returns: dynamic, advice: 65535 is the highest port. }
          - expr: svc_port | port_class
            vars: { svc_port: <<2000..9000>> }
            returns: user
            advice: *subclass
          - expr: <<1100..1999>> | port_class(privileged_below=<<2000..2999>>)
            returns: system
            advice: &arguments The bounds come from the arguments privileged_below and dynamic_from, by name or in that order.
          - { expr: <<5000..9000>> | port_class(dynamic_from=<<3000..4999>>), returns: dynamic, advice: *arguments }
          - { expr: "<<100..999>> | port_class(<<10..99>>, <<3000..4999>>)", returns: user, advice: *arguments }
          - { expr: "<<50000..59999>> | port_class(<<10..99>>, <<60000..65000>>)", returns: user, advice: *arguments }
          - { expr: "<<2000..2999>> | port_class(<<2000..2999>>, <<3000..4999>>)", returns: user, advice: *lower }
          - { expr: "<<3000..4999>> | port_class(<<2000..2999>>, <<3000..4999>>)", returns: dynamic, advice: *upper }
          - { expr: 80 | port_class(privileged_below=0), returns: user, advice: A bound of 0 is a bound like any other. }
          - expr: "'<<a>>' | port_class"
            raises: AnsibleFilterError
            advice: &non-integer Anything but an integer must raise AnsibleFilterError, not be converted.
          - expr: true | port_class
            raises: AnsibleFilterError
            advice: &boolean In Python bool is a subclass of int, so True and False pass as integers unless you rule them out.
          - { expr: false | port_class, raises: AnsibleFilterError, advice: *boolean }
          - { expr: <<100..999>>.5 | port_class, raises: AnsibleFilterError, advice: *non-integer }
          - { expr: none | port_class, raises: AnsibleFilterError, advice: *non-integer }
          - { expr: "[80] | port_class", raises: AnsibleFilterError, advice: *non-integer }
      - kind: replay
        playbook: ports.yml
        makes:
          out/ports.txt:
            columns: [HOST, PORT, CLASS]
            lines:
              - cache1 443 system
              - db1 5432 user
              - web1 8080 user
              - web2 9090 user
        follows:
          - &class
            type: filter
            name: port_class
            column: CLASS
            from: svc_port
            rowInputs: &ports [443, 5432, 8080, 9090]
            values: [system, user, dynamic]

  - title: A test
    work: [test_plugins/labtests.py, reserved.yml, out/reserved.txt]
    solve:
      - ansible-playbook reserved.yml
    checks:
      - kind: plugin
        type: test
        name: reserved_port
        path: test_plugins/labtests.py
        calls:
          - { expr: <<1..1022>> is reserved_port, returns: true, advice: &below Every port below 1024 is reserved. }
          - { expr: <<1025..49151>> is reserved_port, returns: false, advice: &above No port from 1024 up is reserved. }
          - { expr: <<49152..65535>> is reserved_port, returns: false, advice: *above }
          - { expr: 1 is reserved_port, returns: true, advice: *below }
          - { expr: 1023 is reserved_port, returns: true, advice: Look at the boundary. 1023 is the last reserved port. }
          - { expr: 1024 is reserved_port, returns: false, advice: Look at the boundary. 1024 itself is free. }
          - { expr: svc_port is reserved_port, vars: { svc_port: <<20..999>> }, returns: true, advice: *subclass }
      - kind: replay
        playbook: reserved.yml
        makes:
          out/reserved.txt:
            columns: [HOST, PORT, reserved|free]
            lines:
              - cache1 443 reserved
              - db1 5432 free
              - web1 8080 free
              - web2 9090 free
        follows:
          - &reserved
            type: test
            name: reserved_port
            column: reserved|free
            words: [reserved, free]
            from: svc_port
            rowInputs: *ports

  - title: A lookup
    work: [registry.json, lookup_plugins/labregistry.py, regions.yml, out/regions.txt]
    solve:
      - ansible-playbook regions.yml
    checks:
      - kind: plugin
        type: lookup
        name: labregistry
        path: lookup_plugins/labregistry.py
        given:
          registry.json: '{"web": "<<a>>", "<<key>>": "<<b>>", "<<spare>>": "<<e>>"}'
          /tmp/<<other>>.json: '{"web": "<<c>>", "<<key>>": "<<d>>"}'
        calls:
          - expr: lookup('labregistry', 'web')
            returns: [<<a>>]
            advice: &from-file The grader put other values in registry.json. The answer is the value read from that file at each call, as the one item of a list, and never one kept in the plugin.
          - { expr: "lookup('labregistry', '<<key>>')", returns: [<<b>>], advice: *from-file }
          - expr: lookup('labregistry', '<<key>>', registry='/tmp/<<other>>.json')
            returns: [<<d>>]
            advice: registry= must choose the file. It arrives among the keyword arguments of run(), not in variables.
          - expr: lookup('labregistry', '<<key>>')
            returns: [<<b>>]
            advice: A registry= in one call must not carry over to the next.
          - expr: lookup('labregistry', 'web')
            folder: /tmp
            returns: [<<a>>]
            advice: The default is /root/ansplug/registry.json, whichever folder Ansible is started in.
          - expr: lookup('labregistry', '<<unknown>>')
            raises: AnsibleError
            advice: &no-key A key that the registry lacks must raise AnsibleError.
          - { expr: "lookup('labregistry', '<<spare>>', registry='/tmp/<<other>>.json')", raises: AnsibleError, advice: *no-key }
          - expr: lookup('labregistry', 'web', registry='/tmp/<<unknown>>.json')
            raises: AnsibleError
            advice: A registry file that does not exist must raise AnsibleError.
      - kind: plugin
        title: labregistry refuses to answer without its default file
        type: lookup
        name: labregistry
        path: lookup_plugins/labregistry.py
        remove: [registry.json]
        calls:
          - expr: lookup('labregistry', 'web')
            raises: AnsibleError
            advice: The grader removed registry.json, and a missing file must raise AnsibleError.
      - kind: file
        path: registry.json
        json: { web: seoul-a, db: seoul-b, edge: seoul-c }
      - kind: replay
        playbook: regions.yml
        makes:
          out/regions.txt:
            columns: [GROUP, REGION]
            lines:
              - db seoul-b
              - edge seoul-c
              - web seoul-a
        follows:
          - { type: lookup, name: labregistry, column: REGION, rowInputs: [db, edge, web] }

  - title: A collection
    work: [collections, fqcn.yml, out/fqcn.txt]
    solve:
      - ansible-playbook fqcn.yml
    checks:
      - kind: plugin
        type: filter
        name: labhub.site.slugify
        path: collections/ansible_collections/labhub/site/plugins/filter
        tolerates: *type-error
        calls: *slugify-calls
      - kind: file
        path: collections/ansible_collections/labhub/site/galaxy.yml
        yaml: { namespace: labhub, name: site }
        advice: A collection names itself there, with the keys namespace and name.
      - kind: config
        setting: COLLECTIONS_PATHS
        key: collections_path
        paths: [collections, collections/ansible_collections]
      - kind: replay
        playbook: fqcn.yml
        makes:
          out/fqcn.txt: { lines: [prod-db-02] }
        follows:
          - { type: filter, name: labhub.site.slugify, inputs: [Prod DB 02!!] }

  - title: A module
    work: [library/lab_marker.py, marker.yml, out/web1.marker, out/web2.marker, out/marker_run2.txt]
    solve:
      - ansible-playbook marker.yml
      - ansible-playbook marker.yml > out/marker_run2.txt 2>&1
    checks:
      - kind: module
        name: lab_marker
        path: library/lab_marker.py
        calls:
          - when: the file does not exist yet
            args: &first { path: /tmp/<<file>>, content: "<<a>> <<B>>\n<<c>>\n" }
            returns: { changed: true }
            leaves: { /tmp/<<file>>: { lines: [<<a>> <<B>>, <<c>>] } }
            advice: It must write the content it is given to the path it is given, and report the change.
          - when: the file already has that content
            args: *first
            returns: { changed: false }
            untouched: [/tmp/<<file>>]
            advice: &compare Look at the comparison. Compare what the file holds with exactly what you would write, line end included, and write only if they differ.
          - when: the file holds more than the content
            args: &second { path: /tmp/<<file>>, content: <<a>> <<B>> }
            returns: { changed: true }
            leaves: { /tmp/<<file>>: { lines: [<<a>> <<B>>] } }
            advice: &replace Compare the whole content, and replace the whole file when it differs.
          - when: the file already has that content, given without a line end
            args: *second
            returns: { changed: false }
            untouched: [/tmp/<<file>>]
            advice: *compare
          - when: check mode finds nothing to do
            args: *second
            checkMode: true
            returns: { changed: false }
            advice: Check mode must report what a real run would.
          - when: check mode finds other content
            args: { path: /tmp/<<file>>, content: <<a>> <<b>> }
            checkMode: true
            returns: { changed: true }
            untouched: [/tmp/<<file>>]
            advice: &check-mode In check mode the module must report what a real run would, and write nothing. Look at module.check_mode.
          - when: the content differs only in leading spaces
            args: { path: /tmp/<<file>>, content: "  <<a>> <<B>>" }
            returns: { changed: true }
            advice: Spaces are content too, so do not strip them for the comparison.
          - when: check mode finds no folder for the file
            args: { path: /tmp/<<folder>>/<<new>>, content: <<c>> }
            checkMode: true
            fails: may
            untouched: [/tmp/<<folder>>]
            advice: *check-mode
          - when: check mode finds no file
            args: { path: /tmp/<<new>>, content: <<c>> }
            checkMode: true
            returns: { changed: true }
            untouched: [/tmp/<<new>>]
            advice: *check-mode
      - kind: replay
        playbook: marker.yml
        makes:
          out/web1.marker: { lines: [web1] }
          out/web2.marker: { lines: [web2] }
          out/db1.marker: { absent: true }
          out/cache1.marker: { absent: true }
        follows:
          - { type: module, name: lab_marker, argument: content, hosts: [web1, web2] }
        secondRunLog: out/marker_run2.txt

  - title: All together
    work: [report.yml, out/report.txt, out/report_run2.txt]
    solve:
      - ansible-playbook report.yml
      - ansible-playbook report.yml > out/report_run2.txt 2>&1
    checks:
      - kind: replay
        playbook: report.yml
        makes:
          out/report.txt:
            columns: [HOST, SLUG, PORT, CLASS, reserved|free, REGION]
            lines:
              - cache1 edge-cache 443 system reserved seoul-c
              - db1 main-db 5432 user free seoul-b
              - web1 web-front-01 8080 user free seoul-a
              - web2 web-front-02 9090 user free seoul-a
        follows:
          - type: filter
            name: slugify
            column: SLUG
            from: svc_name
            rowInputs: [Edge Cache, Main DB!, Web Front 01, Web Front 02]
          - *class
          - *reserved
          - { type: lookup, name: labregistry, column: REGION, rowInputs: [edge, db, web, web] }
        uses: [registry.json]
        secondRunLog: out/report_run2.txt
