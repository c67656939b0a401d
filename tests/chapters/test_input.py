"""What the library makes of awkward input: the right answer, or a refusal that says where."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from functools import partial

import pytest

from knn_from_scratch import cross_validation, distance, fast, knn, metrics, ols, scaling, splitting

X, Y, FOLDS = [[1, 5], [2, 3], [4, 4], [8, 9]], [10, 20, 40, 80], [[0, 2], [1, 3]]
LEARNERS = {
    "knn.fit": partial(knn.fit, k=1),
    "knn.fit_classifier": partial(knn.fit_classifier, k=1),
    "ols.fit": ols.fit,
    "scaled": scaling.scaled(partial(knn.fit, k=1), scaling.standardize),
    "fast.fit_knn": partial(fast.fit_knn, k=1),
    "fast.fit_classifier": partial(fast.fit_classifier, k=1),
    "fast.fit_probabilities": partial(fast.fit_probabilities, k=1),
    "fast.fit_ols": fast.fit_ols,
}
each_learner = pytest.mark.parametrize("learner", LEARNERS.values(), ids=LEARNERS)
each_curve = pytest.mark.parametrize(
    "curve", [cross_validation.rmse_by_k, fast.rmse_by_k, fast.error_rate_by_k]
)


def refused(words):
    return pytest.raises(ValueError, match=re.escape(words))


@each_learner
@pytest.mark.parametrize(
    ("rows", "y", "words"),
    [
        ([], [], "X is empty"),
        ([[], []], [1, 2], "X[0] is empty"),
        ([1, 2], [1, 2], "X[0] must be a sequence"),
        ([[1, 2], [3]], [1, 2], "X[1] has length 1"),
        ([[1], [math.nan]], [1, 2], "X[1][0] is nan"),
        ([[1], [-math.inf]], [1, 2], "X[1][0] is -inf"),
        ([[1], [10**5000]], [1, 2], "X[1][0] is beyond"),
        ([[1], ["2"]], [1, 2], "X[1][0] is '2', not a number"),
        ([[1], [None]], [1, 2], "X[1][0] is None"),
        ([[1], [2]], [1], "X has length 2"),
        ([[1], [2]], [1, math.nan], "[1] is nan"),
    ],
)
def test_bad_training_data_is_refused_with_its_place(learner, rows, y, words):
    with refused(words):
        learner(rows, y)


@each_learner
@pytest.mark.parametrize(
    ("x", "words"),
    [([1], "x has length 1"), ([1, math.nan], "x[1] is nan"), (3, "x must be a sequence")],
)
def test_a_bad_query_is_refused(learner, x, words):
    with refused(words):
        learner(X, Y)(x)


@each_learner
def test_a_fitted_model_keeps_its_own_copy(learner):
    rows, y = [list(row) for row in X], list(Y)
    f_hat = learner(rows, y)
    before = f_hat([2, 3])
    rows[1][0], y[1] = 99, 99
    assert f_hat([2, 3]) == before


@each_curve
@pytest.mark.parametrize(
    ("ks", "folds", "words"),
    [
        ([3], FOLDS, "from 1 to 2"),
        ([0], FOLDS, "not 0"),
        ([1.5], FOLDS, "not 1.5"),
        ([True], FOLDS, "not True"),
        (range(1, 10**12), FOLDS, "not 3"),
        ([], FOLDS, "ks is empty"),
        ([1], [[0, 1, 2, 3]], "at least 2 folds"),
        ([1], [[0, 1], [2]], "row 3 is in 0"),
        ([1], [[0, 1], [1, 2, 3]], "row 1 is in 2"),
        ([1], [[0, 1], [2, -1]], "not -1"),
        ([1], [[0, 1, 2, 3], []], "folds[1] is empty"),
    ],
)
def test_bad_ks_and_folds_are_refused(curve, ks, folds, words):
    with refused(words):
        curve(X, Y, ks, folds)


def test_a_bad_query_among_many_is_refused_with_its_place():
    with refused("queries[1][0] is nan"):
        fast.fit_and_predict(fast.fit_ols, X, Y, [[1, 1], [math.nan, 1]])


def test_a_distance_must_be_a_number():
    with refused("distances[0] is nan"):
        knn.fit(X, Y, k=1, distance=lambda a, b: math.nan)([0, 0])


@each_curve
def test_a_value_that_rescales_to_infinity_is_refused(curve):
    with refused("is inf"):
        curve([[0], [1e-300], [1e300]], [1, 2, 3], [1], [[0], [1], [2]], scaler=scaling.min_max)


def test_a_chain_of_near_ties_does_not_make_far_rows_near():
    """Each row is tied with the next, 1 away in 1.7e9, but not with the one after that."""
    assert knn.nearest([[1.7e9 - i] for i in range(100)], [0], k=4) == [98, 99, 96, 97]


def test_labels_must_be_of_one_kind():
    with refused("labels must be values of one kind"):
        knn.fit_classifier([[1], [2]], ["a", 1], k=1)


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_extreme_units_change_no_neighbour(unit):
    rows = [[unit], [2 * unit], [6 * unit]]
    assert distance.euclidean([0, 0], [3 * unit, 4 * unit]) / unit == pytest.approx(5)
    assert scaling.standardize(rows)([3 * unit + math.sqrt(7) * unit]) == pytest.approx([1])
    assert metrics.correlation([unit, 2 * unit, 3 * unit], [1, 3, 2]) == pytest.approx(0.5)
    for fit in knn.fit, fast.fit_knn:
        assert fit(rows, [1, 2, 3], k=1)([5 * unit]) == 3


@pytest.mark.parametrize("curve", [cross_validation.rmse_by_k, fast.rmse_by_k])
def test_errors_too_large_to_square_are_refused(curve):
    with refused("rescale y"):
        curve(X, [1e200, 0, 0, 0], [1], FOLDS)


@pytest.mark.parametrize("fit", [ols.fit, fast.fit_ols])
def test_a_line_too_steep_for_a_float_is_refused(fit):
    with refused("too large for a float"):
        fit([[0], [1e-200]], [0, 1e200])([1])


def test_whole_numbers_too_long_for_a_float_keep_their_digits():
    nanoseconds = [[1_700_000_000_000_000_000 + i] for i in range(3)]
    assert scaling.standardize(nanoseconds)(nanoseconds[2]) == pytest.approx([1])
    assert fast.fit_knn(nanoseconds, [5, 6, 7], k=1)(nanoseconds[2]) == 7


def test_an_exact_query_is_not_rounded():
    """Halfway between the two rows, but for a hair that a float at 2⁵² cannot hold."""
    for fit in knn.fit, fast.fit_knn:
        f_hat = fit([[2**52], [2**52 + 2]], [0, 10], k=1)
        assert f_hat([2**52 + Fraction(5, 4)]) == 10


def test_decimals_are_exact():
    assert metrics.mse([Decimal("0.3")], [Decimal("0.1")]) == Fraction(1, 25)


def test_numpy_integers_do_not_wrap_round():
    np = pytest.importorskip("numpy")
    a, b = np.array([0, 0], dtype=np.uint8), np.array([120, 160], dtype=np.uint8)
    assert distance.euclidean(a, b) == distance.euclidean(list(a), list(b)) == 200
    assert splitting.k_fold(np.int64(4), np.int8(2), np.int32(0)) == splitting.k_fold(4, 2, 0)


@each_learner
def test_pandas_gives_its_values_by_position(learner):
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame(X, columns=["a", "b"], index=[3, 2, 1, 0])
    f_hat = learner(frame, pd.Series(Y, index=frame.index))
    assert f_hat(frame.iloc[1]) == learner(X, Y)(X[1])


def test_pandas_missing_values_are_refused():
    pd = pytest.importorskip("pandas")
    with refused("labels"):
        knn.fit_classifier([[1], [2]], pd.Series(["a", pd.NA], dtype="string"), k=1)
    with refused("y[1]"):
        knn.fit([[1], [2]], pd.Series([1, pd.NA], dtype="Int64"), k=1)


def test_queries_may_be_a_data_frame():
    pd = pytest.importorskip("pandas")
    assert fast.fit_and_predict(LEARNERS["fast.fit_knn"], X, Y, pd.DataFrame(X)) == Y
