"""Functions and estimators, checked in this process."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knn_from_scratch import oracle
from knn_from_scratch.oracle import strategies
from knn_from_scratch.oracle.protocol import KEYS
from tests.oracle.ports import BUGS, RIGHT_PORTS, Plain, single

any_request = st.sampled_from(list(KEYS)).flatmap(strategies.requests)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=2)
any_json = st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner))


def report_on(function, op, *only):
    cases = oracle.draw_cases(only=[f"{op}/{glob}" for glob in only])
    return oracle.check(oracle.Functions({op: function}), cases, seed=0)


@settings(max_examples=300)
@given(any_request)
def test_right_ports_pass_on_the_strategies_too(request):
    op = request["op"]
    for port in RIGHT_PORTS:
        assert oracle.assert_right(requests=[request], **{op: getattr(port(), op)}).passed


@given(any_request, any_json)
def test_no_reply_can_upset_the_oracle(request, result):
    port = oracle.Functions({request["op"]: lambda *_: result})
    report = oracle.check(port, [oracle.Case.of(request)], seed=None)
    assert ("FAILED" in str(report)) == bool(report.faults("wrong"))


@pytest.mark.parametrize(
    ("bug", "op", "words"),
    [
        ("mean_of_fold_rmses", "cv_rmse", "mean of the folds' RMSEs"),
        ("leaks", "cv_rmse", "held-out rows"),
        ("clips", "min_max", "clip"),
        ("one_neighbour_too_many", "knn", "off by one"),
        ("intercept_last", "ols", "intercept comes last"),
        ("drops_the_remainder", "k_fold", "left over"),
    ],
)
def test_a_known_mistake_is_named(bug, op, words):
    with pytest.raises(AssertionError, match=f"likely .*{words}"):
        oracle.assert_right(skip=["*/rows-????"], **{op: getattr(BUGS[bug][0](), op)})


@pytest.mark.parametrize("op", ["knn", "ols", "standardize"])
def test_single_precision_is_called_that(op):
    def in_32_bits(*values):
        rounded = [value if isinstance(value, int) else single(value) for value in values]
        return single(getattr(Plain(), op)(*rounded))

    report = report_on(in_32_bits, op, "*")
    assert not report.passed
    assert f"Right to single precision only: {op}." in str(report)


def test_unequal_scales_do_not_make_a_gross_error_one_of_precision():
    request = {"op": "min_max", "X": [[1, 1000], [2, 5000]], "queries": [[2, 1000]]}
    with pytest.raises(AssertionError) as failure:
        oracle.assert_right(min_max=lambda X, queries: [[0.5, 0]], requests=[request])
    assert "single precision" not in str(failure.value)


def test_a_real_bug_is_not_put_down_to_single_precision():
    report = report_on(lambda a, b: single(math.dist(a[:32], b[:32])), "euclidean", "length-*")
    assert report.single_precision == []
    assert len(report.findings[0].request["a"]) == 33


def test_a_port_that_changes_its_input_spoils_no_case():
    assert report_on(lambda a, b: abs(a.pop() - b.pop()), "euclidean", "length-1").passed


def test_an_exception_shows_its_traceback():
    with pytest.raises(AssertionError, match=r"(?s)stderr .*ZeroDivisionError"):
        oracle.assert_right(rmse=lambda y, y_hat: 1 / 0)


def test_an_estimator_of_ones_own():
    class Regressor:
        k = 5

        def fit(self, X, y):
            self.X, self.y = X, y

        def predict(self, queries):
            return iter(Plain().knn(self.X, self.y, self.k, queries))

    assert oracle.assert_right(knn=Regressor, only=["knn/k-*"]).counts["knn"]["right"] == 5
    with pytest.raises(ValueError, match="cannot be rmse"):
        oracle.assert_right(rmse=Regressor())
