why: Only the first of the leavers is removed.
fails: [5]
mentions: [put this name in leavers]
edit:
  - { path: users.yml, replace: "{{ leavers }}", with: "{{ leavers[:1] }}" }
