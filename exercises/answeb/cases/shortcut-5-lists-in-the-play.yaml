why: The play has the lists, and no other playbook can see them.
fails: [5]
mentions: [Put the lists in group_vars/all.yml]
remove: [group_vars/all.yml]
edit:
  - path: users.yml
    replace: "  tasks:"
    with: |2-
        vars:
          team: [{ name: ann, groups: [sudo, adm] }, { name: raj, groups: [adm] }]
          leavers: [tom]
        tasks:
