"""`fast` gives the chapter's line, and refuses the same columns."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_from_scratch import cross_validation, fast, ols, splitting
from knn_from_scratch.fast import ols as fast_ols

COLUMN_KINDS = [
    st.integers(0, 1),
    st.integers(-50, 50),
    st.integers(-99, 99).map(lambda tenths: tenths / 10),
    st.integers(0, 99).map(lambda seconds: 1.7e9 + seconds),
    st.integers(1, 99).map(lambda i: i * 1e-20),
    st.fractions(-5, 5, max_denominator=7),
]


@pytest.fixture(autouse=True, scope="module", params=[0, 10**9], ids=["decimal", "fraction"])
def each_number_type(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fast_ols, "MOST_EXACT_STEPS", request.param)
        yield


@st.composite
def data_sets(draw):
    kinds = draw(st.lists(st.sampled_from(COLUMN_KINDS), min_size=2, max_size=4))
    rows = draw(st.lists(st.tuples(*kinds), min_size=4, max_size=12))
    X, y = [list(row[1:]) for row in rows], [row[0] for row in rows]
    if draw(st.integers(0, 5)) == 0:
        X = [[*row, 3 * row[0] - row[-1]] for row in X]
    return X, y


def assert_same(quick, plain):
    try:
        expected = plain()
    except ols.DependentColumnError:
        with pytest.raises(ols.DependentColumnError):
            quick()
    else:
        answer = quick()
        assert answer == pytest.approx(expected, rel=1e-15, abs=1e-20)
        assert list(map(type, answer)) == list(map(type, expected))


@given(data_sets())
def test_coefficients_are_equal(data):
    assert_same(lambda: fast.fit_ols(*data).coefficients, lambda: ols.coefficients(*data))


@given(data_sets())
def test_predictions_are_equal(data):
    X, y = data
    assert_same(lambda: list(map(fast.fit_ols(X, y), X)), lambda: list(map(ols.fit(X, y), X)))


@given(data_sets(), st.data())
def test_out_of_sample_predictions_are_equal(data_set, data):
    X, y = data_set
    folds = splitting.k_fold(len(y), data.draw(st.just(len(y)) | st.integers(2, len(y))), seed=0)
    assert_same(
        lambda: fast.cv_ols(X, y, folds),
        lambda: cross_validation.predictions(ols.fit, X, y, folds),
    )


def test_the_dependent_column_is_named():
    X = [[0.1, 5.0, 0.3], [0.2, 1.0, 0.6], [0.7, 2.0, 2.1], [0.9, 7.0, 2.7], [0.4, 3.0, 1.2]]
    with pytest.raises(ols.DependentColumnError, match="column 2"):
        fast.fit_ols(X, [1, 2, 4, 3, 5])


def test_whole_numbers_are_dependent_only_if_exactly_so():
    X = [[2**52 + i] for i in range(3)]
    assert fast.fit_ols(X, [0, 2, 4]).coefficients == [-(2.0**53), 2.0]


def test_a_droppable_column_is_left_out_only_of_the_fold_that_lacks_it():
    """y = 2x, but for the one row of a rare category."""
    X, y = [[0, 1], [0, 2], [0, 3], [1, 4]], [2, 4, 6, 100]
    folds = splitting.leave_one_out(4)
    assert fast.cv_ols(X, y, folds, droppable=[0]) == pytest.approx([2, 4, 6, 8])
    with pytest.raises(ols.DependentColumnError, match="column 0"):
        fast.cv_ols(X, y, folds)


def test_a_droppable_column_of_ones_is_left_out_too():
    X, y = [[1], [1], [0]], [Fraction(1), Fraction(2), Fraction(9)]
    assert fast.cv_ols(X, y, splitting.leave_one_out(3), droppable=[0]) == [2, 1, Fraction(3, 2)]
