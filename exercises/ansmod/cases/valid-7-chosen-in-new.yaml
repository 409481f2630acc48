why: The base class chooses its subclass in __new__, and the playbook gathers the answers with set_fact.
edit:
  - path: library/os_profile.py
    replace: "    def strategy_for"
    with: "    def __new__(cls):\n        return super().__new__(get_platform_subclass(Profile))\n\n    def strategy_for"
  - path: library/os_profile.py
    replace: "get_platform_subclass(Profile)()"
    with: "Profile()"
  - path: family.yml
    replace: "    - name: Save the answers"
    with: "    - set_fact:\n        found: \"{{ found | default({}) | combine({item.item: item.family}) }}\"\n      loop: \"{{ profiles.results }}\"\n\n    - name: Save the answers"
  - path: family.yml
    replace: "profiles.results | items2dict('item', 'family')"
    with: "found"
run:
  - ansible-playbook family.yml
