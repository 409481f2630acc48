#!/bin/bash
source "$1"

fail() {
  echo "{\"failed\": true, \"msg\": \"$1\"}"
  exit 1
}

[[ -n $path ]] || fail "path is required"
if [[ -e $path ]]; then
  echo '{"changed": false}'
  exit 0
fi
[[ -d $(dirname -- "$path") ]] || fail "the parent directory is missing"
if [[ $_ansible_check_mode != True ]]; then
  touch -- "$path" || fail "the file cannot be created"
fi
echo '{"changed": true}'
