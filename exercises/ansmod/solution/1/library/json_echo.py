#!/usr/bin/python
# WANT_JSON
import json
import sys


def main() -> None:
    with open(sys.argv[1], encoding="utf-8") as handle:
        arguments = json.load(handle)
    received = {
        key: value
        for key, value in arguments.items()
        if not key.startswith("_ansible_")
    }
    print(json.dumps({"changed": False, "received": received}))


if __name__ == "__main__":
    main()
