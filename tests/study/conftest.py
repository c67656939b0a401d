"""Run the commands as a user would, on files made from strings."""

import shlex
from types import SimpleNamespace

import pytest

from knn_from_scratch.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """run("cv a.csv --target y", a="x,y...") writes a.csv, and gives status, out and err."""
    monkeypatch.chdir(tmp_path)

    def run(command, **files):
        for name, text in files.items():
            (tmp_path / f"{name}.csv").write_bytes(text.encode())
        try:
            status = main(shlex.split(command))
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
