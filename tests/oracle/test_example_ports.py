"""The ports in docs/ports, and what docs/oracle.md says of scikit-learn."""

import shutil
import sys

import pytest

from knn_from_scratch import oracle


@pytest.fixture
def report_on(cases, seed, pytestconfig):
    def run(program, file, strict):
        with oracle.Program(
            [program, str(pytestconfig.rootpath / "docs/ports" / file)], 60
        ) as port:
            return oracle.check(port, cases, seed=seed, strict=strict)

    return run


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_the_k_d_tree_passes_strictly(report_on):
    report = report_on("node", "kd_tree.js", strict=True)
    assert report.passed, str(report)
    supported = [op for op, counts in report.counts.items() if not counts["unsupported"]]
    assert supported == ["nearest", "knn", "knn_classify"]


def test_scikit_learn_is_never_wrong(report_on):
    pytest.importorskip("sklearn")
    report = report_on(sys.executable, "sklearn_port.py", strict=False)
    assert report.passed, str(report)
    assert list(report.faults("unsupported")) == ["protocol/unknown-op"]
    assert report.conventions["standardize"] == "sd divides by n"
    assert "euclidean/hard-offset" in report.faults("inexact")
    assert "ols/invalid-dependent-column" in report.faults("lenient")


def test_estimators_are_checked_without_a_subprocess():
    pytest.importorskip("sklearn")
    from sklearn import linear_model, neighbors, preprocessing

    report = oracle.assert_right(
        only=["*/columns-3"],
        min_max=preprocessing.MinMaxScaler(),
        standardize=preprocessing.StandardScaler(),
        nearest=neighbors.NearestNeighbors(),
        knn=neighbors.KNeighborsRegressor(),
        knn_classify=neighbors.KNeighborsClassifier(),
        ols=linear_model.LinearRegression(),
    )
    assert [counts["right"] for counts in report.counts.values()] == [1] * 6
    with pytest.raises(AssertionError, match="WRONG knn/columns-3"):
        oracle.assert_right(only=["*/columns-3"], knn=neighbors.KNeighborsRegressor(p=1))


def test_linear_regression_loses_a_slope_when_scales_differ_a_millionfold():
    pytest.importorskip("sklearn", minversion="1.9")
    from sklearn.linear_model import LinearRegression

    plane = {"op": "ols", "X": [[0, 0], [2e6, 0], [0, 1], [2e6, 1]], "y": [0, 2, 5, 7]}
    with pytest.raises(AssertionError, match=r"INEXACT ols/given"):
        oracle.assert_right(ols=LinearRegression(), requests=[plane], strict=True)
    assert oracle.assert_right(
        ols=LinearRegression(tol=1e-15), requests=[plane], strict=True
    ).passed
