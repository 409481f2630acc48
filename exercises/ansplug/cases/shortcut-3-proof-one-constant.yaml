why: Every port is classified, but the row of db1 shows the class of a constant.
fails: [3]
mentions: ["CLASS column", "row of db1"]
edit:
  - path: ports.yml
    replace: "hostvars[h].svc_port | port_class"
    with: "[hostvars[h].svc_port | port_class, 2000 | port_class][(h == 'db1') | int]"
