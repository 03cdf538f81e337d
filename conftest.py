"""What every test run shares: the --long option, and the order in which tests start."""

import gc
import os
import sys
from pathlib import Path

import pytest

# Some containers forbid caching bytecode, and each server that a test starts would then compile everything again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# The slowest kinds go first, so that no worker is left with a long test at the end.
_SLOWEST_FIRST = ("e2e/", "tests/hosting/", "tests/webapp/", "")


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    # Firefox and WebKit are run in a long run, or when their folder is named.
    if collection_path == config.rootpath / "e2e" / "browsers" and not config.getoption("long"):
        return True
    return None


def pytest_collection_finish() -> None:
    # As the server does: what is loaded by now stays, and a step's objects are nearly all freed without the collector.
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--long", action="store_true", help="Run each soak at its full size, and Firefox and WebKit too.")


def pytest_configure(config: pytest.Config) -> None:
    # Tests are sized as they are collected, before any fixture exists. See tests/soaks.py.
    os.environ["FRAYTABLE_LONG_TESTS"] = "1" if config.getoption("long") else ""
    config.addinivalue_line("markers", "own_server: the `server` fixture is a new server with an empty database")
    config.addinivalue_line("markers", "animated: pages animate in a short run too")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    items.sort(key=lambda item: next(n for n, folder in enumerate(_SLOWEST_FIRST) if item.nodeid.startswith(folder)))
