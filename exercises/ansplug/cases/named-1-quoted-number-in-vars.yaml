why: "In a :vars section a quoted number stays a string, which port_class refuses."
fails: [1, 3, 8]
blocked: [3, 8]
mentions: ["svc_port of db1", "quoted number"]
edit:
  - path: inventory/hosts.ini
    replace: " svc_port=5432"
    with: ""
  - path: inventory/hosts.ini
    replace: "[edge]"
    with: "[db:vars]\nsvc_port=\"5432\"\n\n[edge]"
