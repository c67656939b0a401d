"""A student's folder, and pytest run in it as a student would run it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from knn_from_scratch._files import PACKAGE
from knn_from_scratch.course.folder import start

SOLUTIONS = Path(__file__).parent / "solutions"
WITHOUT_THE_PACKAGE = (
    "import sys; sys.modules['knn_from_scratch'] = None; import pytest; sys.exit(pytest.main())"
)


class Student:
    def __init__(self, folder, solution=None):
        self.folder = folder
        start(folder)
        if solution:
            self.copy(solution, to="my_knn")

    def copy(self, solution, to):
        (self.folder / to).mkdir(exist_ok=True)
        for path in (PACKAGE if solution == "ours" else SOLUTIONS / solution).glob("*.py"):
            shutil.copy(path, self.folder / to)

    def edit(self, chapter, old, new):
        path = self.folder / "my_knn" / f"{chapter}.py"
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new, 1), encoding="utf-8")

    def pytest(self, *options, cwd="."):
        """The finished process, with `verdicts` and `statuses` by function."""
        report = self.folder / "report.json"
        report.unlink(missing_ok=True)
        run = subprocess.run(
            [sys.executable, "-c", WITHOUT_THE_PACKAGE, f"--report={report}", *options],
            cwd=self.folder / cwd,
            env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
        )
        assert report.exists(), run.stdout + run.stderr
        run.verdicts = json.loads(report.read_text())["functions"]
        run.statuses = {name: verdict["status"] for name, verdict in run.verdicts.items()}
        return run


@pytest.fixture(scope="session")
def enrol(tmp_path_factory):
    """enrol() gives a student with skeletons, and enrol("plain") one with that solution."""
    return lambda solution=None: Student(tmp_path_factory.mktemp("course"), solution)
