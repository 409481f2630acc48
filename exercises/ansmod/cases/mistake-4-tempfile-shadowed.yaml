why: A neighbouring module hides Python's tempfile.
fails: [4]
mentions: ["hides Python's own"]
given:
  library/tempfile.py: |
    #!/usr/bin/python
    from ansible.module_utils.basic import AnsibleModule

    AnsibleModule(argument_spec={}).exit_json()
