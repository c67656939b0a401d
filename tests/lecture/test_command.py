"""What `lecture` prints, and what it refuses."""

import re

import pytest

from knn_from_scratch.cli import main
from knn_from_scratch.lecture import replay


@pytest.fixture
def lecture(run, monkeypatch, capsys):
    """Run the command on the session's replay, and give its status, output and errors."""
    monkeypatch.setattr(replay, "replay", lambda *_: run)
    return lambda *arguments: (main(["lecture", *map(str, arguments)]), *capsys.readouterr())


def test_the_report_has_seven_sections_and_every_claim_of_the_json(lecture, claims):
    status, report, errors = lecture()
    assert (status, errors) == (0, "")
    assert re.findall(r"^(\d)\. ", report, flags=re.MULTILINE) == list("1234567")
    assert re.search(r"California A, k = 9: test RMSE +\.2897788 +0\.2897788 +matches", report)
    for name, claim in claims.items():
        assert re.search(f"^  {re.escape(name)} .* {claim['verdict']}$", report, flags=re.MULTILINE)
    assert max(map(len, report.splitlines())) <= 80


def test_the_json_has_one_figure_a_claim_and_numbers_as_numbers(command, claims):
    assert len(claims) == len(command.json["claims"]) == 33
    assert claims["California A, k = 9: test RMSE"]["slide"] == 0.2897788
    assert claims["lstat + dis: best k"]["slide"] == "about 8"
    in_words = {c["ours"] for c in claims.values() if not isinstance(c["ours"], int | float)}
    assert in_words == {"U shape", "A"}


def test_an_earlier_page_is_replaced_by_the_same_page(lecture, command, tmp_path):
    page = tmp_path / "index.html"
    page.write_bytes(command.page.read_bytes()[:1000])
    status, report, errors = lecture("--out", tmp_path)
    assert status == 0 and "0.2897788" in report and str(page) in errors
    assert page.read_bytes() == command.page.read_bytes()


def test_someone_elses_index_is_kept(lecture, tmp_path):
    (tmp_path / "index.html").write_text("my home page")
    status, report, errors = lecture("--out", tmp_path)
    assert (status, report) == (2, "") and "choose another --out" in errors
    assert (tmp_path / "index.html").read_text() == "my home page"


@pytest.mark.parametrize("out", ["notes.txt", "notes.txt/page"])
def test_a_file_is_not_a_folder(lecture, tmp_path, out):
    (tmp_path / "notes.txt").write_text("notes")
    status, report, errors = lecture("--out", tmp_path / out)
    assert (status, report) == (2, "") and "notes.txt" in errors and errors.count("\n") == 1
