why: Only one of the two answers comes from root.
fails: [1]
mentions: [out/id.txt, --become]
given:
  out/id.txt: |
    web1 | CHANGED | rc=0 >>
    uid=0(root) gid=0(root) groups=0(root)
    web2 | CHANGED | rc=0 >>
    uid=1000(ansible) gid=1000(ansible) groups=1000(ansible)
