"""`predict`, with answers worked out by hand."""

import csv
import io
import json
import math
import os
import subprocess
import sys
from pathlib import Path

import pytest

import knn_from_scratch

CASES = json.loads((Path(__file__).parent / "cases.json").read_text(encoding="utf-8"))
LINE = "x,y\n0,1\n1,3\n2,5\n"  # y = 1 + 2x
FRUIT = "x,y\n1,pear\n2,Pear\n3,apple\n4,pear\n9,apple\n"


@pytest.fixture
def predict(run):
    def predict(train, new, options="--model ols"):
        return run(f"predict train.csv new.csv --target y {options}", train=train, new=new)

    return predict


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_small_files(predict, case):
    result = predict(case["train"], case["new"], case["options"])
    if "refusal" in case:
        assert (result.status, result.out) == (2, "")
        assert case["refusal"] in result.err
        assert result.err.count("\n") == 1
    else:
        cells = [row["prediction"] for row in csv.DictReader(io.StringIO(result.out))]
        read = str if isinstance(case["expect"][0], str) else float
        assert list(map(read, cells)) == case["expect"]


@pytest.mark.parametrize(
    ("new", "out"),
    [
        ("x\n0.25\n", "x,prediction\n0.25,1.5\n"),
        ("x\n0,25\n", "x;prediction\n0,25;1,5\n"),
        ("n;x\r\na;0,25\r\n", "n;x;prediction\r\na;0,25;1,5\r\n"),
        ("n;x\na;3\n", "n;x;prediction\na;3;7,0\n"),
        ("n;x\na;0.25\n", "n;x;prediction\na;0.25;1.5\n"),
        ("n\tx\ra\t0.25\r", "n\tx\tprediction\ra\t0.25\t1.5\r"),
        ('n,x\na,"0,25"\n', 'n,x,prediction\na,"0,25","1,5"\n'),
        ("Title\n\n X ,y,\n 01 ,,\n,,\n\n2,?,\n", " X ,y,prediction\n 01 ,,3.0\n2,?,5.0\n"),
        ('n,x\n"a\rb",1\n"""c"", d",1\n', 'n,x,prediction\n"a\rb",1,3.0\n"""c"", d",1,3.0\n'),
        ('"x"\n"7",1\n"8",2\n', ",x,prediction\n7,1,3.0\n8,2,5.0\n"),
        ("x,y\n1\n2\n", "x,y,prediction\n1,,3.0\n2,,5.0\n"),
        ("x\n1\n\n2\n", "x,prediction\n1,3.0\n2,5.0\n"),
        ("x\n", "x,prediction\n"),
        ("x,Prediction\n1,old\n", "x,Prediction,prediction_2\n1,old,3.0\n"),
    ],
)
def test_new_comes_back_whole_and_in_its_own_dialect(predict, new, out):
    assert predict(LINE, new).out == out


def test_knn_takes_a_new_file_with_no_rows(predict):
    assert predict(FRUIT, "x\n", "--k 1").out == "x,share_apple,share_pear,prediction\n"


def test_predictions_have_full_precision(predict):
    assert predict("x,y\n1,0\n2,0\n3,1\n", "x\n2\n", "--k 3").out.endswith(f"2,{1 / 3!r}\n")


def test_a_lone_column_takes_the_training_files_decimal_mark(predict):
    with_commas = "x;y\n0;0\n0,5;1\n"  # y = 2x
    assert predict(with_commas, "x\n1,250\n").out == "x;prediction\n1,250;2,5\n"
    assert predict(LINE, "x\n1.250\n").out == "x,prediction\n1.250,3.5\n"
    assert "--decimal" in predict(with_commas, "x\n1.250\n").err
    assert "--decimal" in predict(LINE, "x\n1,250\n").err
    assert predict(LINE, "x\n1,250\n", "--model ols --decimal point").out.endswith(";2501.0\n")


def test_formulas_stay_text_and_negative_numbers_stay_numbers(predict):
    formulas = ["=1+1", "+A1", "-1+A1", "@SUM(A1)", " =A1", "\t=A1", "-2-3"]
    numbers = ["-1", "-1.5e-3", "+2", "-5%", "-$5"]
    new = "=n,x\n" + "".join(f"{cell},-3\n" for cell in formulas + numbers)
    header, *rows = csv.reader(io.StringIO(predict(LINE, new).out))
    assert header[0] == "'=n"
    assert rows == [[cell, "-3", "-5.0"] for cell in [f"'{f}" for f in formulas] + numbers]
    assert predict("x,y\n1,=A1\n", "x\n1\n", "--k 1").out.endswith("1,1.0,'=A1\n")


def test_a_new_row_with_a_gap_is_refused_or_kept_without_a_prediction(predict):
    new = 'x\n1\nNA\n""\n2\n'
    assert "new.csv, line 3, column 'x'" in predict(LINE, new).err
    result = predict(LINE + "7,\n", new, "--model ols --drop-missing")
    assert result.out == "x,prediction\n1,3.0\nNA,\n,\n2,5.0\n"
    assert "Left out 1 of 4 rows" in result.err
    assert "No prediction for 2 of 4 rows" in result.err


def test_a_category_seen_only_in_dropped_rows_is_unknown(predict):
    result = predict("kind,y\na,1\na,2\nb,\n", "kind\nb\n", "--k 1 --drop-missing")
    assert "line 2, column 'kind': 'b' is not among the training rows' 'a'" in result.err


def test_a_known_category_is_not_a_row_of_totals(predict):
    train = "brand,y\nTotal,1\nTotal,3\nShell,5\nShell,7\n"
    assert predict(train, "brand\nshell\n TOTAL\n").out.endswith("shell,6.0\n TOTAL,2.0\n")


def test_vote_shares_stand_before_the_label(predict):
    out = predict(FRUIT, "x\n2\n", "--k 4").out
    assert out == "x,share_apple,share_pear,prediction\n2,0.25,0.75,pear\n"


@pytest.mark.parametrize(("first", "second"), [("2", "10"), ("apple", "Pear")])
def test_a_tied_vote_goes_by_size_or_by_the_alphabet(predict, first, second):
    out = predict(f"x,y\n1,{second}\n3,{first}\n", "x\n2\n", "--k 2 --classify").out
    assert out.endswith(f",{first}\n")


def test_without_k_cross_validation_chooses_it_and_says_so(predict):
    # Left out, a row is predicted exactly by its two twins, and less well by any third row.
    result = predict("x,y\n" + "0,1\n10,5\n" * 3, "x\n1\n", "")
    assert "k = 2" in result.err
    assert result.out == "x,prediction\n1,1.0\n"


def test_the_line_shows_its_coefficients_by_name(predict):
    train = "x,kind,y\n0,flat,11\n0,house,1\n1,house,3\n2,house,5\n"
    lines = [line.rsplit(None, 1) for line in predict(train, train).err.splitlines()]
    assert lines == [["intercept", "1"], ["x", "2"], ["kind = flat (against house)", "10"]]


def test_log_target_predicts_the_geometric_mean_in_the_targets_units(predict):
    result = predict("x,y\n1,10\n3,1000\n", "x\n2\n", "--k 2 --log-target")
    assert math.isclose(float(result.out.split(",")[-1]), 100)
    assert "log(y)" in result.err


@pytest.mark.parametrize(
    ("train", "new", "options", "message"),
    [
        (LINE, "size\n1\n", "", "new.csv has no column 'x'; its columns are 'size'"),
        (LINE, "x\nabc\n", "", "new.csv, line 2, column 'x': 'abc' is not a number"),
        (LINE, "n,x\na,1\nTotal,1\n", "", "totals"),
        ("x,y\n$1,1\n$2,2\n", "x\n€1\n", "", "is in €"),
        (LINE, "x\n1\n", "--k 4", "from 1 to 3"),
        (LINE, "x\n1\n", "--k 0", "from 1 to 3"),
        (LINE, "x\n1\n", "--model ols --k 2", "the line has no k"),
        (FRUIT, "x\n1\n", "--model ols", "holds labels"),
        (FRUIT, "x\n1\n", "--log-target", "holds labels"),
        ("x,y\n1,1\n2,0\n", "x\n1\n", "--log-target", "line 3, column 'y': '0' has no logarithm"),
        (LINE, "x\n1e6\n", "--model ols --log-target", "too large"),
        ("x,y\n1,1\n", "x\n1\n", "", "at least 2 rows"),
        ("kind,y\na,1\na,2\n", "kind\na\n", "--model ols", "only one category"),
    ],
)
def test_a_refusal_writes_nothing(predict, train, new, options, message):
    result = predict(train, new, options)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    command = "-m knn_from_scratch predict boston boston --target medv --features lstat --k 5"
    home = Path(knn_from_scratch.__file__).parent.parent
    ended = subprocess.run(
        [sys.executable, *command.split()], stdout=writer, stderr=subprocess.PIPE, cwd=home
    )
    os.close(writer)
    assert (ended.returncode, ended.stderr) == (141, b"")


def test_a_name_with_a_comma_is_quoted_in_the_options(predict):
    train = '"area, m2",z,y\n0,0,1\n1,0,3\n'
    out = predict(train, '"area, m2"\n2\n', """--model ols --features '"area, m2"'""").out
    assert out == '"area, m2",prediction\n2,5.0\n'
