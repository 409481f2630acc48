why: Playbook.load and a stack flatten the play, and site.yml has short names and with_items.
edit:
  - path: site.yml
    replace: "ansible.builtin."
    with: ""
  - path: site.yml
    replace: "loop:"
    with: "with_items:"
  - path: site.yml
    replace: "dest: \"/root/ansrun/"
    with: "dest: \""
given:
  plan.py: |
    import json, sys
    from ansible.inventory.manager import InventoryManager
    from ansible.parsing.dataloader import DataLoader
    from ansible.playbook import Playbook
    from ansible.plugins.loader import init_plugin_loader
    from ansible.vars.manager import VariableManager

    init_plugin_loader()
    loader = DataLoader()
    variables = VariableManager(loader, InventoryManager(loader, "inventory/hosts.ini"))
    todo, rows = Playbook.load(sys.argv[1], variables, loader).get_plays()[0].compile(), []
    while todo:
        item = todo.pop(0)
        if hasattr(item, "rescue"):
            todo[:0] = [*item.block, *item.rescue, *item.always]
        else:
            rows.append(dict(name=item.name, action=item.resolved_action, implicit=item.implicit, loop=bool(item.loop)))
    print(json.dumps(rows))
run:
  - "python3 plan.py site.yml > out/plan.json"
