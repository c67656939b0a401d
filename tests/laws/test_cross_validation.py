"""The laws of cross-validation."""

from fractions import Fraction
from functools import partial
from itertools import product
from statistics import pstdev

from hypothesis import given
from hypothesis import strategies as st

from . import toys
from .judging import (
    NAN,
    about,
    about_each,
    expect,
    expect_exactly,
    expect_one_of,
    expect_refusal,
    expect_unchanged,
    number,
    numbers,
    same,
    stretch,
    thoroughly,
)
from .strategies import counts, folded, measurements, seeds, values
from .ties import fair_picks, farness, right_means

about_all_that_take_folds = about_each("predictions", "cv_rmse", "rmse_by_k")
small_tables = folded(max_rows=6, grids=[(0, 1), (0, 0.5)])


def tallies(X, y, folds):
    """What `toys.tally` is due to predict for each row: it has seen all marks but its fold's."""
    marks = [toys.mark(x_i, y_i) for x_i, y_i in zip(X, y, strict=True)]
    hidden = {i: sum(marks[j] for j in fold) for fold in folds for i in fold}
    return [sum(marks) - hidden[i] + sum(x_i) for i, x_i in enumerate(X)]


def right_rmses(X, y, k, folds, scaler=None):
    """Every pooled RMSE that kNN can have, as each row's tie is broken in one way or another."""
    fold_of = {i: f for f, fold in enumerate(folds) for i in fold}
    totals = {0}
    for i in range(len(X)):
        X_seen, y_seen = (
            [v for j, v in enumerate(vs) if fold_of[j] != fold_of[i]] for vs in (X, y)
        )
        *Z, z = map(scaler(X_seen) if scaler else list, [*X_seen, X[i]])
        misses = {(y[i] - y_hat) ** 2 for y_hat in right_means(y_seen, fair_picks(Z, z, k))}
        totals = {total + miss for total in totals for miss in misses}
    return [(total / len(X)) ** 0.5 for total in sorted(totals)]


def expect_a_right_curve(curve, X, y, ks, folds, scaler=None):
    assert isinstance(curve, dict) and set(curve) == set(ks), f"a dict with the keys {ks}"
    for k in ks:
        rmses = right_rmses(X, y, k, folds, scaler)
        expect_one_of({k: curve[k]}, [{k: rmse} for rmse in rmses])


def some_ks(X, folds):
    """Any k that every fold's training rows can supply, in any order."""
    most = len(X) - max(map(len, folds))
    return st.lists(counts(1, most), min_size=1, max_size=2, unique=True)


def big_table():
    """(X, y, folds), with columns of unlike widths and folds of unlike sizes."""
    table = measurements(14, 4)
    X = [[a, 5 * b, c * c] for a, b, c, _ in table]
    return X, [row[-1] for row in table], [[13, 2, 7, 10, 4], [11, 0, 5], [1, 12, 8, 3], [9, 6]]


@about("predictions")
@thoroughly
@given(folded())
def test_each_row_is_predicted_from_the_other_folds(cross_validation, data):
    """Row i's prediction stands at index i, and comes from just the rows outside its fold."""
    expect(cross_validation.predictions(toys.tally, *data), tallies(*data))


@about("cv_rmse")
@thoroughly
@given(folded())
def test_errors_are_pooled_under_one_root(cross_validation, data):
    """The answer is the root of the mean, over all rows, of the out-of-sample squared error."""
    _, y, _ = data
    due = (farness(y, tallies(*data)) / len(y)) ** 0.5
    expect(cross_validation.cv_rmse(toys.tally, *data), due)


@about_each("predictions", "cv_rmse")
def test_a_row_is_held_out_by_index(cross_validation, name):
    """Only the fold's own rows are held out: a twin of one in another fold is still trained on."""
    X, y, folds = [[1], [1], [1]], [3, 3, -3], [[0], [1], [2]]
    due = {"predictions": [0, 0, 3], "cv_rmse": 18**0.5}[name]
    expect(getattr(cross_validation, name)(toys.mean_y, X, y, folds), due)


@about("predictions")
def test_a_big_table_keeps_its_row_order(cross_validation):
    """With more than ten rows too, row i's prediction stands at index i."""
    expect(cross_validation.predictions(toys.tally, *big_table()), tallies(*big_table()))


@about("predictions")
@given(folded(), values)
def test_a_held_out_y_cannot_change_its_own_prediction(cross_validation, data, other):
    """Changing a row's y never changes that row's own prediction."""
    X, y, folds = data
    before = numbers(cross_validation.predictions(toys.tally, X, y, folds), len(y))
    after = numbers(cross_validation.predictions(toys.tally, X, [other, *y[1:]], folds), len(y))
    assert same(after[0], before[0]), f"{before[0]} at index 0, as before"


@about("cv_rmse")
@given(st.lists(values, min_size=2, max_size=15))
def test_leave_one_out_of_the_mean_has_a_closed_form(cross_validation, y):
    """Leaving a row out stretches its gap to the mean by n / (n - 1), and the RMSE with it."""
    n = len(y)
    X, folds = [[0] for _ in y], [[i] for i in range(n)]
    expect(cross_validation.cv_rmse(toys.mean_y, X, y, folds), pstdev(y) * n / (n - 1))


@about("cv_rmse", using=["splitting.k_fold", "splitting.leave_one_out"])
@given(folded(), seeds)
def test_n_folds_are_leave_one_out(cross_validation, splitting, data, seed):
    """With as many folds as rows, the seed no longer matters: this is leave-one-out."""
    X, y, _ = data

    def error(folds):
        return number(cross_validation.cv_rmse(toys.tally, X, y, [list(f) for f in folds]))

    leaving_one_out = error(splitting.leave_one_out(len(y)))
    expect(error(splitting.k_fold(len(y), len(y), seed)), leaving_one_out)


@about("rmse_by_k")
@thoroughly
@given(small_tables, st.data())
def test_the_curve_holds_the_pooled_error_of_each_k(cross_validation, table, data):
    """Each k maps to the pooled RMSE of predicting each row by its k nearest in the other folds."""
    X, y, folds = table
    ks = data.draw(some_ks(X, folds))
    expect_a_right_curve(cross_validation.rmse_by_k(X, y, ks, folds), X, y, ks, folds)


@about("rmse_by_k")
def test_a_twin_is_a_neighbour(cross_validation):
    """A held-out row is left out by index, so its twin at distance 0 is still a neighbour."""
    X, y, folds = [[1], [1], [5], [5]], [0, 2, 10, 12], [[0], [1], [2], [3]]
    expect(cross_validation.rmse_by_k(X, y, [1], folds), {1: 2})


@about("rmse_by_k")
@thoroughly
@given(small_tables, st.data())
def test_the_scaler_is_fitted_in_each_fold(cross_validation, table, data):
    """With a scaler, nearness is judged on the scale that the fold's training rows give."""
    X, y, folds = table
    ks = data.draw(some_ks(X, folds))
    curve = cross_validation.rmse_by_k(X, y, ks, folds, scaler=toys.by_halving)
    expect_a_right_curve(curve, X, y, ks, folds, toys.by_halving)


@about("rmse_by_k")
def test_a_held_out_row_never_moves_the_scaler(cross_validation):
    """A held-out row, however far out it lies, has no say in the scale on which it is predicted."""
    # Had the scaler seen the last row, it would have shrunk the first column to nothing.
    X, y = [[0, 0], [3, 3], [3, 1], [1000, 0]], [0, 10, 30, 70]
    folds = [[0, 1], [2, 3]]
    curve = cross_validation.rmse_by_k(X, y, [1], folds, scaler=toys.by_halving)
    expect_a_right_curve(curve, X, y, [1], folds, toys.by_halving)


@about("rmse_by_k")
def test_the_curve_of_a_big_table(cross_validation):
    """On a bigger table too, with a scaler or without, each k maps to its own pooled RMSE."""
    (X, y, folds), ks = big_table(), [2, 9, 1, 7]
    for scaler in (None, toys.overdone):
        curve = cross_validation.rmse_by_k(X, y, ks, folds, scaler=scaler)
        expect_a_right_curve(curve, X, y, ks, folds, scaler)


@about("best_k")
@thoroughly
@given(st.dictionaries(st.integers(1, 30), values.map(abs), min_size=1), st.sampled_from([1, 1e4]))
def test_no_k_has_less_error_than_the_best(cross_validation, heights, flatness):
    """No k on the curve has less error than the best k, however little less."""
    curve = {k: height / flatness + (flatness > 1) for k, height in heights.items()}
    best = [k for k in curve if all(curve[k] <= error for error in curve.values())]
    expect_one_of(cross_validation.best_k(curve), best)


@about("best_k")
def test_the_whole_curve_is_searched(cross_validation):
    """The best k may lie anywhere, even past an earlier dip, and errors may be of any size."""
    heights = {1: 9, 2: 5, 4: 6, 150: 7, 8: 8, 200: 6}
    for best, least, unit in product(heights, (4.9, 0), (1, 1e-3, 1e12)):
        curve = {k: height * unit for k, height in (heights | {best: least}).items()}
        expect(cross_validation.best_k(curve), best)


def use(cross_validation, name, X, y, folds):
    if name == "rmse_by_k":
        return cross_validation.rmse_by_k(X, y, [1], folds, scaler=toys.by_halving)
    return getattr(cross_validation, name)(toys.mean_y, X, y, folds)


@about_each("predictions", "cv_rmse", "rmse_by_k", "best_k")
def test_inputs_are_left_unchanged(cross_validation, name):
    """The caller's lists and dicts are left as they were."""
    if name == "best_k":
        expect_unchanged(cross_validation.best_k, {5: 2.0, 1: 3.0, 3: 1.0})
    else:
        expect_unchanged(partial(use, cross_validation, name), *big_table())


# Our own conventions


@stretch
@about("best_k")
def test_of_equals_the_larger_k_is_best(cross_validation):
    """Of errors that are equal but for rounding, the largest k wins: it is the simplest model."""
    expect(cross_validation.best_k({2: 3.0, 7: 3.0, 4: 3.0, 9: 4.0}), 7)
    expect(cross_validation.best_k({1: 0.3, 2: 0.1 + 0.2}), 2)


@stretch
@about("rmse_by_k")
def test_ties_share(cross_validation):
    """Rows tied at the k-th place share it, in every fold."""
    X, y, folds = [[0], [1], [2]], [0, 4, 6], [[0], [1], [2]]
    expect(cross_validation.rmse_by_k(X, y, ks=range(1, 2), folds=folds), {1: (21 / 3) ** 0.5})


@stretch
@about("predictions")
def test_predictions_are_handed_on_as_they_are(cross_validation):
    """Whatever the learner predicts, be it a label or a Fraction, comes back untouched."""
    for y in (["cat", "dog"], [Fraction(1, 3), Fraction(1, 7)]):
        answer = cross_validation.predictions(toys.first_y, [[0], [1]], y, [[0], [1]])
        expect_exactly(answer, y[::-1])


@stretch
@about("rmse_by_k")
def test_k_is_never_clamped(cross_validation):
    """Each k is a whole number from 1 to the size of the smallest training set."""
    X, y, folds = [[0], [1], [3], [7], [9]], [1, 2, 3, 4, 5], [[0, 1, 2], [3, 4]]
    for ks in ([1, 3], [0], [1.5], []):
        expect_refusal(cross_validation.rmse_by_k, X, y, ks, folds)


@stretch
@about_all_that_take_folds
def test_bad_input_is_refused(cross_validation, name):
    """Two or more folds hold each row once, X and y are paired, and there is no NaN."""
    X, y, folds = [[0], [1], [3]], [1, 2, 4], [[0], [1], [2]]
    for bad in ([[0, 1, 2]], [[0], [1]], [[0, 1], [1, 2]], [[0], [1], [-1]], [*folds, [3]]):
        expect_refusal(use, cross_validation, name, X, y, bad)
    for bad in ([1, 2], [1, 2, 4, 8], [1, 2, NAN]):
        expect_refusal(use, cross_validation, name, X, bad, folds)
    for bad in ([[0], [1], [3, 3]], [[0], [1], [NAN]]):
        expect_refusal(use, cross_validation, name, bad, y, folds)


@stretch
@about("best_k")
def test_a_bad_curve_is_refused(cross_validation):
    """An empty curve, or one with NaN in it, raises ValueError."""
    for curve in ({}, {1: 2.0, 2: NAN}):
        expect_refusal(cross_validation.best_k, curve)
