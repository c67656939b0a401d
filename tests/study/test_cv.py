"""`cv`, against the plain chapters refitted from nothing in each fold."""

import json
import math
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import fmean
from xml.etree import ElementTree

import pytest
from pytest import approx

from knn_from_scratch import cross_validation, knn, metrics, ols, scaling, splitting, study, tables


def made_up_rows(n=30):
    """(a, b, noise, y), where y follows a closely and b a little."""
    draw = Random(1).random
    points = [(draw(), 100 * draw(), draw()) for _ in range(n)]
    return [(a, b, noise, 2 + 10 * a + b / 20) for a, b, noise in points]


def as_csv(rows, header="a,b,noise,y"):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


SCALERS = {"standardize": scaling.standardize, "min-max": scaling.min_max, "none": None}
ROWS = made_up_rows()
X, Y = [row[:3] for row in ROWS], [row[3] for row in ROWS]


def mean_learner(X, y):
    return lambda x: fmean(y)


def majority_learner(X, y):
    return lambda x: max(sorted(y), key=y.count)


@pytest.fixture
def cv(run):
    def cv(options="", data=None):
        result = run(f"cv data.csv --target y --json {options}", data=data or as_csv(ROWS))
        assert result.status == 0, result.err
        return json.loads(result.out)

    return cv


@pytest.mark.parametrize(
    ("options", "folds", "scaler"),
    [
        ("", splitting.k_fold(30, 10, 0), scaling.standardize),
        ("--folds 4 --seed 7 --scale min-max", splitting.k_fold(30, 4, 7), scaling.min_max),
        ("--folds loo", splitting.leave_one_out(30), scaling.standardize),
        ("--scale none", splitting.k_fold(30, 10, 0), None),
    ],
)
def test_all_three_models_share_the_folds(cv, options, folds, scaler):
    y = [value**2 for value in Y]
    report = cv(f"--k 1:5 {options}", as_csv((*x, y_i) for x, y_i in zip(X, y, strict=True)))
    curve = cross_validation.rmse_by_k(X, y, range(1, 6), folds, scaler=scaler)
    assert dict(zip(report["k"], report["rmse"], strict=True)) == approx(curve)
    assert report["best_k"] == cross_validation.best_k(curve)
    assert report["ols_rmse"] == approx(cross_validation.cv_rmse(ols.fit, X, y, folds))
    assert report["mean_rmse"] == approx(cross_validation.cv_rmse(mean_learner, X, y, folds))


@pytest.mark.parametrize(
    ("n", "folds", "last_k"), [(2, 2, 1), (9, 9, 8), (25, 10, 22), (200, 10, 100)]
)
def test_the_defaults_follow_the_number_of_rows(cv, n, folds, last_k):
    report = cv(data=as_csv(made_up_rows(n)))
    assert (report["folds"], report["k"]) == (folds, list(range(1, last_k + 1)))
    assert report["features"] == ["a", "b", "noise"]


def test_repeats_average_the_curves_of_successive_seeds(cv):
    first, second, both = cv("--seed 3"), cv("--seed 4"), cv("--seed 3 --repeats 2")
    assert first["rmse"] != second["rmse"]
    assert both["rmse"] == approx(list(map(fmean, zip(first["rmse"], second["rmse"], strict=True))))
    assert both["mean_rmse"] == approx(fmean([first["mean_rmse"], second["mean_rmse"]]))
    assert cv("--folds loo --repeats 5")["repeats"] == 1


def test_selection_adds_the_most_useful_feature_until_none_helps(cv):
    data = as_csv(made_up_rows(200))
    report = cv("--select", data)
    assert report["features"] == [step["feature"] for step in report["selection"]] == ["a", "b"]
    alone = cv("--features a,b", data)
    assert (report["rmse"], report["ols_rmse"]) == (alone["rmse"], alone["ols_rmse"])
    assert "optimistic" in report["notes"][-1]
    assert "--test-size" in report["notes"][-1]


def test_the_test_rows_are_predicted_from_all_the_others(cv):
    report = cv("--test-size 0.2 --log-target")
    train, test = splitting.train_test(30, 24, seed=0)
    y = list(map(math.log, Y))
    learners = {
        "knn": scaling.scaled(partial(knn.fit, k=report["best_k"]), scaling.standardize),
        "ols": ols.fit,
        "mean": mean_learner,
    }
    for name, learner in learners.items():
        f_hat = learner([X[i] for i in train], [y[i] for i in train])
        rmse = metrics.rmse([y[i] for i in test], [f_hat(X[i]) for i in test])
        assert report["test"][f"{name}_rmse"] == approx(rmse)
    assert (report["rows"], report["test"]["rows"], report["target"]) == (24, 6, "log(y)")


@pytest.mark.parametrize("options", ["", "--select", "--scale min-max --repeats 2"])
def test_the_test_rows_touch_no_choice(cv, options):
    header = "name,kind,a,b,noise,y"
    rows = [(f"n{i}", "pqq"[i % 3], *row) for i, row in enumerate(ROWS)]
    train, test = splitting.train_test(30, 20, seed=0)
    wild = ("twin", "new", 1e6, -1e6, 5, 1e9)
    changed = [wild if i in test else row for i, row in enumerate(rows)]
    without = cv(options, as_csv([rows[i] for i in train], header))
    report = cv(f"--test-size 10 {options}", as_csv(changed, header))
    assert report["test"]["knn_rmse"] > 1e8
    for field in without.keys() - {"test", "notes"}:
        assert report[field] == without[field]


@pytest.mark.parametrize("scale", SCALERS)
@pytest.mark.parametrize("n_folds", [3, 12])
def test_a_rare_category_counts_as_none_for_knn_and_as_the_commonest_for_the_line(
    cv, scale, n_folds
):
    kinds = ["barn", *["house"] * 7, *["flat"] * 4]
    rows = [(kind, row[0], row[3]) for kind, row in zip(kinds, ROWS, strict=False)]
    y, scaler = [row[2] for row in rows], SCALERS[scale]

    def encoding(learner, without=""):
        def fit(X, y):  # A row holds its own index, so that its category can be looked up.
            levels = sorted({kinds[i] for [i] in X} - {without})

            def encode(x):
                return [*(float(kinds[x[0]] == level) for level in levels), rows[x[0]][1]]

            f_hat = learner(list(map(encode, X)), y)
            return lambda x: f_hat(encode(x))

        folds = splitting.k_fold(12, n_folds, 0)
        return cross_validation.cv_rmse(fit, [[i] for i in range(12)], y, folds)

    report = cv(f"--k 2 --folds {n_folds} --scale {scale}", as_csv(rows, "kind,a,y"))
    nearest_two = partial(knn.fit, k=2)
    expected = encoding(scaling.scaled(nearest_two, scaler) if scaler else nearest_two)
    assert report["rmse"] == approx([expected])
    assert report["ols_rmse"] == approx(encoding(ols.fit, without="house"))


def test_knn_is_reported_when_one_fold_has_no_line(cv):
    report = cv(data="a,flag,y\n1,0,1\n2,0,2\n3,0,4\n4,1,8\n5,0,9\n")
    assert (report["ols_rmse"], len(report["rmse"])) == (None, 4)
    assert "'flag'" in report["ols_reason"]


def test_classification_has_an_out_of_sample_majority_and_a_confusion_table(cv):
    labels = ["high" if y > sorted(Y)[14] else "low" for y in Y]
    data = as_csv((*x, label) for x, label in zip(X, labels, strict=True))
    report, folds = cv("--k 3", data), splitting.k_fold(30, 10, 0)
    learner = scaling.scaled(partial(knn.fit_classifier, k=3), scaling.standardize)
    y_hat = cross_validation.predictions(learner, X, labels, folds)
    assert report["error_rate"] == approx([metrics.error_rate(labels, y_hat)])
    confusion = {(a, b): n for a, row in report["confusion"].items() for b, n in row.items() if n}
    assert confusion == Counter(zip(labels, y_hat, strict=True))
    majority = cross_validation.predictions(majority_learner, X, labels, folds)
    assert report["majority_error_rate"] == metrics.error_rate(labels, majority) > 0.5


def test_a_label_that_only_a_test_row_has_is_always_missed(cv):
    _, test = splitting.train_test(8, 6, seed=0)
    rows = [(i, "rare" if i == test[0] else "usual") for i in range(8)]
    report = cv("--test-size 2", as_csv(rows, "x,y"))
    assert report["test"]["knn_error_rate"] == report["test"]["majority_error_rate"] == 0.5


@pytest.mark.parametrize(("ks", "at_edge"), [("1:100", False), ("1:5", True), ("50,150,300", True)])
def test_a_best_k_at_the_edge_is_pointed_out(run, ks, at_edge):
    out = run(f"cv boston --target medv --features lstat --k {ks}").out
    assert ("edge of the range" in out) == at_edge


def test_the_report_agrees_with_the_lecture(run):
    out = run("cv boston --target medv --features lstat --folds loo").out
    assert "kNN, best k = 39    5.218\n" in out
    assert "Rows      506\nFolds     leave-one-out\n" in out
    [lowest_row] = [line for line in out.splitlines() if line.startswith("5.218 |")]
    assert lowest_row.index("o") == len("5.218 |") + round(59 * math.log(39) / math.log(100))


def test_the_report_says_what_was_left_out(run):
    data = ",who,x,y\n0,Ann,1,a\n1,Bob,2,b\n2,Cy,NA,a\n3,Di,4,b\n4,Ed,5,b\n"
    out = run("cv data.csv --target y --drop-missing", data=data).out
    for part in ["column 1: it has no name", "'who': its text", "1 of 5 rows", "true \\ predicted"]:
        assert part in out


def test_a_flat_curve_is_drawn(run):
    assert "kNN, best k = 2    0.000" in run("cv d.csv --target y", d="x,y\n1,5\n2,5\n3,5\n").out


def test_the_plot_keeps_column_names_as_text(cv, tmp_path):
    cv("--plot curve.svg", as_csv(ROWS, "<script>,b&c,noise,y"))
    svg = ElementTree.parse(tmp_path / "curve.svg").getroot()
    assert "<script>, b&c" in "".join(svg.itertext())


def test_the_plot_cannot_overwrite_the_data(run, tmp_path):
    assert run("cv d.csv --target y --plot d.csv", d=as_csv(ROWS)).status == 2
    assert (tmp_path / "d.csv").read_text() == as_csv(ROWS)


@pytest.mark.parametrize("plan", [study.Plan(), study.Plan(folds="loo"), study.Plan(repeats=2)])
def test_workers_give_identical_results(plan):
    data = tables.read_dataset("boston", "medv", ["lstat", "rad"])
    compare = partial(study.cross_validate, data, plan, select=True, test_size=0.5)
    with ProcessPoolExecutor(2) as executor:
        assert compare(executor=executor) == compare()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--k 1:28", "from 1 to 27"),
        ("--k 1:999999999999999999999", "from 1 to 27"),
        ("--k 5:1", "not like"),
        ("--k five", "not like"),
        ("--folds 31", "--folds must be a whole number from 2 to 30"),
        ("--folds 0", "--folds must be"),
        ("--folds many", "nor loo"),
        ("--repeats 0", "--repeats must be"),
        ("--seed -1", "--seed must be"),
        *[(f"--test-size {size}", "--test-size must") for size in [0, -1, 2.5, 29, "nan", "inf"]],
        ("--features a,c", "its columns are 'a', 'b', 'noise', 'y'"),
        ("--exclude a,b,noise", "no features"),
        ("--plot nowhere/curve.svg", "folder"),
    ],
)
def test_a_bad_option_gets_one_message(run, options, message):
    result = run(f"cv data.csv --target y {options}", data=as_csv(ROWS))
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err


@pytest.mark.parametrize("command", ["cv", "predict"])
def test_help_has_examples(run, command):
    assert f"examples:\n  knn-from-scratch {command} " in run(f"{command} --help").out


def test_a_target_with_too_many_labels_is_refused(run):
    result = run(
        "cv d.csv --target y --classify", d=as_csv(((i % 7, i) for i in range(501)), "x,y")
    )
    assert "501 labels, and the limit is 500" in result.err
