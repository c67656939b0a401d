"""Write the student's folder, and grade one."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .._files import PACKAGE, shipped_folder
from .mistakes import BROKEN_LAWS, ways_to_go_wrong
from .skeleton import skeleton
from .symptoms import CHAPTERS, QUESTIONS, symptom

TUTOR = ("plugin.py", "tutor.py", "trial.py", "watch.py", "symptoms.py")
PYTEST_INI = """[pytest]
testpaths = laws
addopts = -q --tb=no -rN --assert=plain --capture=sys -p no:hypothesispytest -p no:cacheprovider
"""


def start(folder: Path) -> list[str]:
    """Write the files that the folder lacks. Return the names of those left as they differ."""
    kept = []
    for name, text in (_skeletons() | _everything_else()).items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("xb") as file:
                file.write(text.encode())
        except FileExistsError:
            kept += [name] if path.read_bytes() != text.encode() else []
    return kept


def grade(folder: Path, *, stretch: bool = False) -> dict[str, Any]:
    """Judge a student's my_knn/, or the one in their folder, in a new course with nothing else."""
    work = folder / "my_knn" if (folder / "my_knn").is_dir() else folder
    if not any((work / f"{chapter}.py").is_file() for chapter in CHAPTERS):
        raise ValueError(f"{folder} holds no my_knn/ with chapters in it")
    with TemporaryDirectory() as scratch:
        course, report = Path(scratch), Path(scratch, "report.json")
        shutil.copytree(work, course / "my_knn", ignore=shutil.ignore_patterns("__pycache__", ".*"))
        start(course)
        command = [sys.executable, "-m", "pytest", f"--report={report}"] + ["--stretch"] * stretch
        environment = os.environ | {"PYTEST_ADDOPTS": "", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        run = subprocess.run(command, cwd=course, env=environment, capture_output=True)
        if not report.exists():
            why = "\n".join(run.stderr.decode(errors="replace").splitlines()[:6])
            raise ValueError(f"pytest, with Hypothesis, did not get through the laws\n{why}")
        result: dict[str, Any] = json.loads(report.read_bytes())
    return result


def _skeletons() -> dict[str, str]:
    files = {"my_knn/__init__.py": "", "my_knn/_types.py": _text(PACKAGE / "_types.py")}
    for chapter, names in CHAPTERS.items():
        files[f"my_knn/{chapter}.py"] = skeleton(_text(PACKAGE / f"{chapter}.py"), names)
    return files


def _everything_else() -> dict[str, str]:
    # The laws' own conftest.py would hand them the real chapters.
    laws = [p for p in sorted(shipped_folder("tests/laws").glob("*.py")) if p.stem != "conftest"]
    symptoms = {
        name: [
            [hint, [symptom(name, question, way(*question)) for question in questions]]
            for hint, way in ways_to_go_wrong(name)
        ]
        for name, questions in QUESTIONS.items()
    }
    return {
        "README.md": _text(PACKAGE / "course/guide.md"),
        "pytest.ini": PYTEST_INI,
        "conftest.py": 'pytest_plugins = ["tutor.plugin"]\n',
        **{f"laws/{path.name}": _text(path) for path in laws},
        "tutor/__init__.py": "",
        **{f"tutor/{name}": _text(PACKAGE / "course" / name) for name in TUTOR},
        "tutor/hints.json": json.dumps({"symptoms": symptoms, "laws": BROKEN_LAWS}),
    }


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")
