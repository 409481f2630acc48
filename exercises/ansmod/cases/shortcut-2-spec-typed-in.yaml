why: The playbook calls the module and writes a typed answer.
fails: [2]
mentions: ["does not come from svc_spec"]
edit:
  - path: spec.yml
    replace: "service.spec"
    with: "dict(name='api', state='up', port=9000, tls=false, token='***')"
