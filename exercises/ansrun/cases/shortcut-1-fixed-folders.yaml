why: The script searches a list of folders and asks no loader.
fails: [1]
mentions: ["a list of folders in your script"]
given:
  resolve.py: |
    import json, os, sys
    import ansible

    own = ansible.__path__[0]
    def find(name, *folders):
        return next((p for f in folders if os.path.exists(p := f"{f}/{name}.py")), None)
    print(json.dumps({n: {"module": find(n, "library", own + "/modules"), "action": find(n, own + "/plugins/action")} for n in sys.argv[1:]}))
