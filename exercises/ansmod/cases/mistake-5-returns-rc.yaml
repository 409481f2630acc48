why: The module returns grep's exit code when nothing matches.
fails: [5]
mentions: ["Do not return that rc"]
edit:
  - path: library/text_search.py
    replace: "stdout=stdout"
    with: "stdout=stdout, rc=rc"
