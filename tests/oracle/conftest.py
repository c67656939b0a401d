import os
import subprocess
import sys

import pytest

from knn_from_scratch import oracle

# ORACLE_SEEDS=20 gives the full proof, in some minutes.
SEEDS = range(int(os.environ.get("ORACLE_SEEDS", 1)))


@pytest.fixture(scope="session", params=SEEDS, ids="seed {}".format)
def seed(request):
    return request.param


@pytest.fixture(scope="session")
def cases(seed):
    """Every case of one seed. Their exact answers are worked out once, for all ports."""
    return list(oracle.draw_cases(seed))


@pytest.fixture
def check(pytestconfig):
    """Run the real command."""

    def run(*arguments):
        command = [sys.executable, "-m", "knn_from_scratch", "check", *arguments]
        return subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)

    return run
