why: The oldest kept wrapper is taken, which is right only on the first run.
fails: [2]
mentions: ["stale wrapper"]
edit:
  - path: payload.sh
    replace: "$(sed -n 's/.* PUT .* TO \\(.*AnsiballZ_greet\\.py\\).*/\\1/p' out/transfer.log)"
    with: "$(ls ~/.ansible/tmp/*/AnsiballZ_greet.py | sed -n 1p)"
