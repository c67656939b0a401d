"""The lecture is replayed once, by the real command, and every test looks at that run."""

import io
import json
from contextlib import redirect_stdout
from types import SimpleNamespace

import pytest

from knn_from_scratch.cli import main
from knn_from_scratch.lecture import replay as replay_module


@pytest.fixture(scope="session")
def command(tmp_path_factory):
    """What `lecture --json --out` computed, printed and wrote."""
    folder, runs, replay = (
        tmp_path_factory.mktemp("lecture") / "new" / "page",
        [],
        replay_module.replay,
    )

    def keep(*arguments):
        runs.append(replay(*arguments))
        return runs[-1]

    with pytest.MonkeyPatch.context() as patch, redirect_stdout(io.StringIO()) as output:
        patch.setattr(replay_module, "replay", keep)
        assert main(["lecture", "--json", "--out", str(folder)]) == 0
    [run] = runs
    return SimpleNamespace(run=run, json=json.loads(output.getvalue()), page=folder / "index.html")


@pytest.fixture
def run(command):
    return command.run


@pytest.fixture
def claims(command):
    return {claim["name"]: claim for claim in command.json["claims"]}
