"""No false alarm on a right port, and no planted bug missed."""

from functools import partial

import pytest

from knn_from_scratch import (
    cross_validation,
    distance,
    fast,
    knn,
    metrics,
    ols,
    oracle,
    scaling,
    splitting,
)
from knn_from_scratch.oracle.verdicts import Judge
from tests.oracle.ports import BUGS, RIGHT_PORTS, Plain, Sharing, Shortcuts, operations

SCALERS = {"none": None, "min-max": scaling.min_max, "standardize": scaling.standardize}
SHARED = "ties are shared"
CONVENTIONS = {
    Plain: {"knn": "ties go to the first rows", "standardize": "sd divides by n - 1"},
    Shortcuts: {"nearest": "ties go to the last rows", "standardize": "sd divides by n"},
    Sharing: {"knn": SHARED},
}


def report_on(cases, strict=False, **functions):
    return oracle.check(oracle.Functions(functions), cases, seed=None, strict=strict)


def at_each_query(fit):
    return lambda *arguments: list(map(fit(*arguments[:-1]), arguments[-1]))


def cv_rmse(rmse_by_k, X, y, k, folds, scale):
    return rmse_by_k(X, y, [k], folds, scaler=SCALERS[scale])[k]


@pytest.mark.parametrize("port", RIGHT_PORTS)
def test_a_right_port_passes(cases, port):
    report = report_on(cases, **operations(port()))
    assert report.passed, str(report)
    assert report.conventions.items() >= CONVENTIONS.get(port, {}).items()


def test_the_chapters_pass_strictly(cases):
    report = report_on(
        cases,
        strict=True,
        euclidean=distance.euclidean,
        min_max=at_each_query(scaling.min_max),
        standardize=at_each_query(scaling.standardize),
        nearest=lambda X, k, queries: [knn.nearest(X, x, k) for x in queries],
        knn=at_each_query(knn.fit),
        knn_classify=at_each_query(knn.fit_classifier),
        ols=ols.coefficients,
        rmse=metrics.rmse,
        k_fold=splitting.k_fold,
        cv_rmse=partial(cv_rmse, cross_validation.rmse_by_k),
    )
    assert report.passed, str(report)
    assert report.conventions["knn"] == SHARED


def test_fast_passes_strictly(cases):
    report = report_on(
        cases,
        strict=True,
        knn=at_each_query(fast.fit_knn),
        knn_classify=at_each_query(fast.fit_classifier),
        ols=lambda X, y: fast.fit_ols(X, y).coefficients,
        cv_rmse=partial(cv_rmse, fast.rmse_by_k),
    )
    assert report.passed, str(report)
    assert report.conventions["knn"] == SHARED


@pytest.mark.parametrize(("name", "op"), [(name, op) for name in BUGS for op in BUGS[name][1]])
def test_a_planted_bug_is_wrong_in_each_operation_that_it_touches(cases, name, op):
    port, _ = BUGS[name]
    judge = Judge(oracle.Functions({op: getattr(port(), op)}))
    ours = (case for case in cases if case.request["op"] == op)
    assert any(judge.verdict(case).outcome == "wrong" for case in ours)


def test_shortcuts_are_inexact_on_hard_input(cases):
    hard = [case for case in cases if "hard-offset" in case.id]
    inexact = report_on(hard, **operations(Shortcuts())).faults("inexact")
    assert {f"{op}/hard-offset" for op in ("euclidean", "standardize", "knn")} <= inexact.keys()
    assert not report_on(hard, strict=True, **operations(Shortcuts())).passed


def test_a_clamped_k_is_lenient():
    clamping = {"knn": Plain().knn, "only": ["knn/k-1", "knn/invalid-k-above-n"]}
    assert list(oracle.assert_right(**clamping).faults("lenient")) == ["knn/invalid-k-above-n"]
    with pytest.raises(AssertionError, match="LENIENT knn/invalid-k-above-n"):
        oracle.assert_right(**clamping, strict=True)
