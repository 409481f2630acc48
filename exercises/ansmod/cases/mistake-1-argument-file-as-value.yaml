why: The module takes $1 for the path.
fails: [1]
mentions: ["$1 is not the path"]
edit:
  - path: library/sh_flag.sh
    replace: "source \"$1\""
    with: "path=$1"
