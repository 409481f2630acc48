import json
import sys

from ansible.plugins.loader import action_loader, init_plugin_loader, module_loader


def resolve(name: str) -> dict[str, str | None]:
    return {
        "module": module_loader.find_plugin(name),
        "action": action_loader.find_plugin(name),
    }


def main() -> None:
    init_plugin_loader()
    print(json.dumps({name: resolve(name) for name in sys.argv[1:]}, indent=2))


if __name__ == "__main__":
    main()
