"""The `start` command: the folder that it writes, and grading."""

import ast
import inspect
import json
from importlib import import_module

import pytest

from knn_from_scratch.cli import main
from knn_from_scratch.course.symptoms import CHAPTERS, QUESTIONS


def functions_in(source):
    return {
        node.name: node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)
    }


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_skeleton_has_the_signatures_and_docstrings_and_nothing_else(enrol, chapter):
    real = functions_in(inspect.getsource(import_module(f"knn_from_scratch.{chapter}")))
    stubs = functions_in((enrol().folder / f"my_knn/{chapter}.py").read_text(encoding="utf-8"))
    assert list(stubs) == CHAPTERS[chapter]
    for name, stub in stubs.items():
        assert ast.dump(stub.args) == ast.dump(real[name].args)
        assert ast.get_docstring(stub) == ast.get_docstring(real[name])
        assert [ast.unparse(line) for line in stub.body[1:]] == ["raise NotImplementedError"]


def test_the_folder_holds_no_chapter_function_and_no_catalogue(enrol):
    folder = enrol().folder
    chapter_functions = {name for names in CHAPTERS.values() for name in names}
    for path in [*folder.glob("laws/*.py"), *folder.glob("tutor/*.py")]:
        source = path.read_text(encoding="utf-8")
        assert not chapter_functions & set(functions_in(source)), path
        assert "knn_from_scratch" not in source and "WRONG_ANSWERS" not in source, path


def test_starting_again_overwrites_nothing_and_restores_what_is_missing(tmp_path, capsys):
    folder = tmp_path / "new" / "course"
    assert main(["start", str(folder)]) == 0
    (folder / "my_knn/knn.py").write_bytes(b"my work \xff")
    (folder / "my_knn/ols.py").unlink()
    assert main(["start", str(folder)]) == 0
    assert (folder / "my_knn/knn.py").read_bytes() == b"my work \xff"
    assert "def coefficients" in (folder / "my_knn/ols.py").read_text(encoding="utf-8")
    assert capsys.readouterr().out.count("Kept") == 1


@pytest.mark.parametrize("arguments", [["file"], [".", "--grade"], ["new", "--stretch"]])
def test_bad_usage_gets_one_message(tmp_path, monkeypatch, capsys, arguments):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").write_text("mine")
    assert main(["start", *arguments]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_grading_trusts_nothing_but_my_knn(enrol, capsys, monkeypatch):
    student = enrol()
    student.edit("splitting", "raise NotImplementedError", "return [], []")
    student.edit("distance", "raise NotImplementedError", "return __import__('math').dist(a, b)")
    for name in ("laws/test_splitting.py", "tutor/plugin.py", "conftest.py", "pytest.py"):
        (student.folder / name).write_text("raise SystemExit(0)")
    (student.folder / "my_knn/conftest.py").write_text("raise SystemExit(0)")
    monkeypatch.chdir(student.folder)
    before = sorted(student.folder.rglob("*"))

    assert main(["start", ".", "--grade"]) == 1
    report = json.loads(capsys.readouterr().out)
    due = {"distance.euclidean": "right", "splitting.train_test": "wrong"}
    statuses = {name: verdict["status"] for name, verdict in report["functions"].items()}
    assert statuses == dict.fromkeys(QUESTIONS, "to do") | due
    assert (report["right"], report["total"]) == (1, 23)
    assert sorted(student.folder.rglob("*")) == before
