"""What a student sees on running pytest."""

import os
import subprocess
import sys

import pytest

from knn_from_scratch.course.symptoms import CHAPTERS, QUESTIONS

SEEDS = range(int(os.environ.get("COURSE_SEEDS", 1)))
KNN = [f"knn.{function}" for function in CHAPTERS["knn"]]


def not_right(run):
    return {
        name: verdict["waiting_for"] or verdict["status"]
        for name, verdict in run.verdicts.items()
        if verdict["status"] != "right"
    }


def test_a_new_folder_is_all_to_do(enrol):
    run = enrol().pytest(cwd="my_knn")
    assert run.statuses == dict.fromkeys(QUESTIONS, "to do")
    assert run.returncode == 1
    assert "Next: write euclidean in my_knn/distance.py" in run.stdout
    assert "Error" not in run.stdout


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("solution", ["plain", "contrary"])
def test_a_right_solution_passes(enrol, solution, seed):
    run = enrol(solution).pytest(f"--seed={seed}")
    assert run.statuses == dict.fromkeys(QUESTIONS, "right"), run.stdout
    assert run.returncode == 0


def test_our_chapters_pass_the_stretch_laws(enrol):
    run = enrol("ours").pytest("--stretch")
    assert run.returncode == 0, run.stdout
    assert "skipped" not in run.stdout


def test_stretch_asks_for_shared_ties_and_blames_no_lenient_helper(enrol):
    verdicts = enrol("plain").pytest("--stretch", "-k", "knn.fit").verdicts
    assert verdicts["knn.fit"]["law"] == "test_ties_share"


def test_a_crash_is_not_a_refusal(enrol):
    student = enrol("plain")
    student.edit(
        "splitting", "return [[i]", "if n == 1: raise ValueError('1')\n    1 / n; return [[i]"
    )
    verdict = student.pytest("--stretch", "-k", "leave_one_out").verdicts["splitting.leave_one_out"]
    assert "leave_one_out(0)\n\nCame back: nothing. ZeroDivisionError" in verdict["message"]
    assert verdict["message"].endswith("a ValueError")


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_k_picks_one_chapter(enrol, chapter):
    run = enrol().pytest("--stretch", "-k", chapter)
    assert list(run.verdicts) == [f"{chapter}.{function}" for function in CHAPTERS[chapter]]


def test_a_finished_chapter_passes_on_its_own(enrol):
    student = enrol()
    student.copy("plain", to="plain")
    (student.folder / "plain/splitting.py").replace(student.folder / "my_knn/splitting.py")
    run = student.pytest("-k", "splitting")
    assert run.returncode == 0
    assert "Run `pytest` to see what is left" in run.stdout


@pytest.mark.parametrize(
    ("right", "wrong", "status", "words"),
    [
        ("a[j] - b[j]) ** 2", "a[j] + b[j]) ** 2", "wrong", "|a - b|"),
        ("return math.sqrt(total)", "raise NotImplementedError", "to do", "write euclidean"),
        ("def euclidean", "def euclidian", "to do", "write euclidean"),
        ("total = 0", "total = = 0", "wrong", "SyntaxError"),
        ("import math", "import maths", "wrong", "No module named 'maths'"),
        ("import math", "raise SystemExit", "wrong", "distance.py, line 1"),
        ("for j in range(len(a)):", "for j in iter(int, 1):", "wrong", "stopped in euclidean"),
    ],
)
def test_a_fault_in_distance_is_blamed_on_distance(enrol, right, wrong, status, words):
    student = enrol("plain")
    student.edit("distance", right, wrong)
    run = student.pytest("-k", "euclidean or knn or rmse_by_k or leave_one_out and splitting")
    waiting = dict.fromkeys([*KNN, "cross_validation.rmse_by_k"], "distance.euclidean")
    assert not_right(run) == {"distance.euclidean": status, **waiting}
    assert words in run.stdout
    assert run.statuses["splitting.leave_one_out"] == "right"


@pytest.mark.parametrize("choice", ["-kknn", "laws/test_knn.py", "my_knn/knn.py"])
def test_blame_reaches_a_chapter_that_is_left_out_and_a_private_helper(enrol, choice):
    student = enrol("contrary")
    student.edit("distance", "abs(u - v)", "abs(u + v)")
    run = student.pytest(choice)
    assert not_right(run) == dict.fromkeys(KNN, "distance.euclidean")
    assert "Next: mend euclidean" in run.stdout
    assert run.returncode == 1


def test_a_function_may_lean_on_a_later_one(enrol):
    student = enrol("contrary")
    student.edit("metrics", "math.sqrt(len(y))", "len(y)")
    run = student.pytest("-k", "metrics")
    assert not_right(run) == {"metrics.mse": "metrics.rmse", "metrics.rmse": "wrong"}


def test_no_law_judges_with_a_wrong_function(enrol):
    student = enrol("plain")
    student.edit("knn", "sum(near) / k", "sum(near)")
    run = student.pytest("-k", "fit_probabilities or decompose")
    assert run.statuses == {"knn.fit_probabilities": "right", "bias_variance.decompose": "right"}
    assert run.returncode == 0


@pytest.mark.parametrize(
    "loop",
    [
        "while True: sorted(range(10**5))",
        "while True:\n        try: n = sum(range(9))\n        except: pass",
    ],
)
def test_a_stubborn_loop_is_stopped_too(enrol, loop):
    student = enrol("plain")
    student.edit("splitting", "return [[i] for i in range(n)]", loop)
    assert "stopped in leave_one_out" in student.pytest("-k", "splitting.leave_one_out").stdout


def test_a_failure_is_small_repeatable_and_can_be_pasted(enrol):
    student = enrol("plain")
    student.edit(
        "cross_validation", "return rmse(y, y_hat)", "print('hi'); return rmse(y, y_hat)**2"
    )
    first, second = (student.pytest("-k", "cv_rmse").verdicts for _ in range(2))
    assert first == second
    lines = first["cross_validation.cv_rmse"]["message"].splitlines()
    assert lines[0].startswith("Law: The answer is the root of the mean")
    said = dict(line.split(":", 1) for line in lines[1:] if line[:1].isalpha())
    assert float(said["Came back"]) == pytest.approx(float(said["Due"]) ** 2)
    assert said["Printed"].strip() == "hi"

    *imports, call = [line.strip() for line in lines if line.startswith("    ")]
    assert call.endswith(", [[0], [1]])")  # Two folds of one row: none can be smaller.
    program = "\n".join([*imports, f"print({call})"])
    pasted = subprocess.check_output([sys.executable, "-c", program], cwd=student.folder, text=True)
    assert pasted.split() == ["hi", said["Came back"].strip()]
