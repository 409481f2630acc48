why: The module fails without saying why.
fails: [1]
mentions: ['a "msg" that says why']
edit:
  - path: library/sh_flag.sh
    replace: ', \"msg\": \"$1\"'
    with: ""
