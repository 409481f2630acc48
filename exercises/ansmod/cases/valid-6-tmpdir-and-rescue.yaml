why: The candidate is made in the module's own folder, and the playbook rescues the rejection.
edit:
  - path: library/json_merge.py
    replace: "dir=os.path.dirname(path))\n    module.add_cleanup_file(candidate)"
    with: "dir=module.tmpdir)"
remove: [out/app.json]
given:
  merge.yml: |
    - hosts: node1
      gather_facts: false
      module_defaults:
        json_merge: { path: /root/ansmod/out/app.json, settings: { workers: 4 } }
      tasks:
        - { json_merge: {}, register: first }
        - { json_merge: {}, register: second }
        - block:
            - json_merge: { settings: { workers: 9 }, validate: [/bin/false] }
          rescue:
            - copy:
                dest: /root/ansmod/out/merge.json
                content: "{{ dict(first=first.changed, second=second.changed, reason=ansible_failed_result.reason) | to_json }}"
run:
  - ansible-playbook merge.yml
