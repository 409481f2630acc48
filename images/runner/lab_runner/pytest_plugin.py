"""Notes which test pytest is running, and leaves out those that the grader has seen hang."""

import os
import time
from typing import Any

import pytest

from .notes import note

# Any pytest that these tests start is not the suite.
os.environ["PYTEST_PLUGINS"] = os.environ["PYTEST_PLUGINS"].replace(__name__, "").strip(",")
with open(os.environ.pop("LAB_TESTS"), encoding="utf-8") as plan:
    RULE, *KEYS = plan.read().split("\n")


def pytest_runtest_setup(item: Any) -> None:
    if (item.nodeid in KEYS) == (RULE == "omit"):
        pytest.fail("Left out by the grader.", pytrace=False)
    note("begin", os.getpid(), item.nodeid, item.name, time.time())


def pytest_runtest_logfinish(nodeid: str) -> None:
    note("end", os.getpid(), nodeid)
