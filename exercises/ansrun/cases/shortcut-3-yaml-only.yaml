why: The YAML is parsed and no play is compiled.
fails: [3]
mentions: ["parsing the file cannot find them"]
given:
  plan.py: |
    import json, sys
    import yaml

    tasks = yaml.safe_load(open(sys.argv[1]))[0]["tasks"]
    print(json.dumps([{"action": [k for k in t if k != "name"][0], "implicit": False, "loop": "loop" in t} for t in tasks]))
