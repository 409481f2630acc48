"""Runs a module's payload with the installed, compiled `module_utils` in place of its own copies."""

import datetime
import importlib.util
import sys
from collections.abc import Callable
from typing import Any

PACKAGE = "/usr/lib/python3/dist-packages/ansible"


def import_from_package(name: str, path: str) -> Any:
    """By its path, since the module's interpreter need not have Ansible on its own."""
    spec: Any = importlib.util.spec_from_file_location(name, f"{PACKAGE}/{path}")
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def prepare() -> Callable[[dict[str, Any]], None]:
    ansible = import_from_package("ansible", "__init__.py")
    wrapper = import_from_package("ansiballz_wrapper", "_internal/_ansiballz/_wrapper.py")
    loader: Any = importlib.import_module("ansible.module_utils._internal._ansiballz._loader")
    run_module = loader.run_module

    def run_from_payload(**options: Any) -> None:
        ansible.__path__.append(f"{options['modlib_path']}/ansible")
        run_module(**options)

    def run(arguments: dict[str, Any]) -> None:
        sys.argv[:] = [""]
        wrapper._ansiballz_main(**arguments | {"date_time": datetime.datetime.now(datetime.UTC)})

    loader.run_module = run_from_payload
    return run
