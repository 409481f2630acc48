#!/bin/bash
set -euo pipefail

name_as_json() {
  python3 -c 'import json, sys; print(json.dumps({"name": sys.argv[1]}))' "$1"
}

export ANSIBLE_KEEP_REMOTE_FILES=1
ansible node1 -m greet -a "$(name_as_json "$1")" -vvv > out/transfer.log 2>&1

kept=$(sed -n 's/.* PUT .* TO \(.*AnsiballZ_greet\.py\).*/\1/p' out/transfer.log)
rm -rf out/payload
mkdir out/payload
cp "$kept" out/payload/

wrapper=out/payload/AnsiballZ_greet.py
python3 "$wrapper" explode
python3 - out/payload/debug_dir/args "$2" <<'PYTHON'
import json
import sys
from pathlib import Path

path = Path(sys.argv[1])
args = json.loads(path.read_text())
args["ANSIBLE_MODULE_ARGS"]["name"] = sys.argv[2]
path.write_text(json.dumps(args))
PYTHON
python3 "$wrapper" execute > out/replay.json
