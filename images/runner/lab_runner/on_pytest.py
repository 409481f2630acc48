"""Gives pytest our plugin. Naming it for every process would break a pytest that cannot import it."""

import os
import sys

PLUGIN = f"{__package__}.pytest_plugin"


class BeforePytest:
    def find_spec(self, name: str, _path: object = None, _target: object = None) -> None:
        if name == "_pytest.config" and "LAB_TESTS" in os.environ:
            os.environ["PYTEST_PLUGINS"] = ",".join(filter(None, [os.environ.get("PYTEST_PLUGINS"), PLUGIN]))


def install() -> None:
    sys.meta_path.insert(0, BeforePytest())
