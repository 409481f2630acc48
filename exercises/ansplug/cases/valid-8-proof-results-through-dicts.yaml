why: The class and the region are each looked up in a dict, which fails on any value that the plugin cannot give.
edit:
  - path: report.yml
    replace: "v.svc_port | port_class"
    with: "{'system': 'system', 'user': 'user', 'dynamic': 'dynamic'}[v.svc_port | port_class]"
  - path: report.yml
    replace: "lookup('labregistry', v.group_names[0])"
    with: "{'seoul-a': 'seoul-a', 'seoul-b': 'seoul-b', 'seoul-c': 'seoul-c'}[lookup('labregistry', v.group_names[0])]"
