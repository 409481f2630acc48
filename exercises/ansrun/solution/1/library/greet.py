from ansible.module_utils.basic import AnsibleModule


def main() -> None:
    module = AnsibleModule(
        argument_spec={"name": {"type": "str", "required": True}},
        supports_check_mode=True,
    )
    module.exit_json(changed=False, greeting=f"hello {module.params['name']}")


if __name__ == "__main__":
    main()
