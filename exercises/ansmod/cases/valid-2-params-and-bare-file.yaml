why: The module returns all its parameters, and the file holds spec itself.
edit:
  - path: library/svc_spec.py
    replace: "spec=spec"
    with: "spec=module.params"
  - path: library/svc_spec.py
    replace: "#!/usr/bin/python\n"
    with: "#!/usr/bin/python3\n"
  - path: spec.yml
    replace: "{'spec': service.spec}"
    with: "service.spec"
run:
  - ansible-playbook spec.yml
