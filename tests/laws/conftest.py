"""Here the chapters under test are the package's own. A student's folder supplies others."""

from importlib import import_module
from pathlib import Path

import pytest


def pytest_configure(config):
    config.addinivalue_line("markers", "about(function, using): the function that a law judges")
    config.addinivalue_line("markers", "stretch: a convention that a right solution may not share")


def chapter_fixture(name):
    @pytest.fixture(name=name, scope="session")
    def chapter():
        return import_module(f"knn_from_scratch.{name}")

    return chapter


for law_file in Path(__file__).parent.glob("test_*.py"):
    name = law_file.stem.removeprefix("test_")
    globals()[name] = chapter_fixture(name)
