why: A forgotten host_vars file overrides the right name in hosts.ini.
fails: [1, 8]
blocked: [8]
mentions: ["svc_name of web2"]
given:
  host_vars/web2.yml: "svc_name: Web Front 2\n"
