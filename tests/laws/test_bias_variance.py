"""The laws of bias and variance."""

from fractions import Fraction
from functools import partial
from itertools import product
from statistics import fmean, pvariance

from hypothesis import given
from hypothesis import strategies as st

from . import toys
from .judging import (
    NAN,
    about,
    expect,
    expect_exactly,
    expect_refusal,
    expect_unchanged,
    numbers,
    same,
    stretch,
    thoroughly,
)
from .strategies import measurements, one_each, rows, values


def dictated(predictions):
    """Training sets from which `toys.first_y` makes just these predictions."""
    return [([[0]], [prediction]) for prediction in predictions]


@about("decompose")
@thoroughly
@given(st.lists(values, max_size=6), values, values)
def test_bias_is_the_offset_and_variance_is_the_scatter(bias_variance, scatter, bias, f_x):
    """If the m predictions are f(x) + b + sᵢ, where Σ sᵢ = 0, the answer is (b², (1/m) Σ sᵢ²)."""
    scatter = [*scatter, -sum(scatter)]
    training_sets = dictated(f_x + bias + s for s in scatter)
    answer = bias_variance.decompose(toys.first_y, training_sets, [0], f_x)
    expect(answer, (bias**2, pvariance(scatter)))


@about("decompose")
@given(rows(7, grids=[(0, 1)]), values, st.data())
def test_each_training_set_gives_one_prediction_at_x(bias_variance, table, f_x, data):
    """The learner is trained afresh on each whole set, whatever its size, and asked about x."""
    x, *X = table
    y = data.draw(one_each(X))
    training_sets = [(X[:1], y[:1]), (X[1:4], y[1:4]), (X[4:], y[4:])]
    y_hat = [toys.tally(*training_set)(x) for training_set in training_sets]
    answer = bias_variance.decompose(toys.tally, training_sets, x, f_x)
    expect(answer, ((fmean(y_hat) - f_x) ** 2, pvariance(y_hat)), within=1e-7)


@about("decompose")
@given(st.integers(1, 40), values)
def test_the_two_parts_add_up(bias_variance, m, f_x):
    """The mean squared error about f(x) is bias² + variance."""
    [y_hat] = measurements(1, m)
    error = fmean((y_hat_i - f_x) ** 2 for y_hat_i in y_hat)
    parts = numbers(bias_variance.decompose(toys.first_y, dictated(y_hat), [0], f_x), 2)
    assert same(sum(parts), error), f"two numbers that add up to {error}"


@about("decompose", using=["knn.fit"])
@given(st.integers(1, 4), st.sampled_from([1, 0.5, 3]))
def test_k_neighbours_divide_the_variance_by_k(bias_variance, knn, k, sigma):
    """On a fixed X, over all patterns of noise ±σ, the variance of kNN is exactly σ²/k."""
    X, f = [[1], [2], [4], [8]], [10, 20, 40, 80]
    training_sets = [
        (X, [f_i + noise for f_i, noise in zip(f, pattern, strict=True)])
        for pattern in product([sigma, -sigma], repeat=len(X))
    ]
    answer = bias_variance.decompose(partial(knn.fit, k=k), training_sets, [0], 0)
    expect(answer, (fmean(f[:k]) ** 2, sigma**2 / k))


@about("decompose")
def test_inputs_are_left_unchanged(bias_variance):
    """The caller's lists are left as they were."""
    training_sets = [([[9], [1]], [30, 10]), ([[4], [3]], [20, 5])]
    expect_unchanged(bias_variance.decompose, toys.tally, training_sets, [2], 1)


# Our own conventions


@stretch
@about("decompose")
def test_fractions_in_fractions_out(bias_variance):
    """Fractions give exact Fractions, and ints give floats."""
    thirds = dictated([Fraction(1, 3), Fraction(1)])
    answer = bias_variance.decompose(toys.first_y, thirds, [0], Fraction(0))
    expect_exactly(answer, (Fraction(4, 9), Fraction(1, 9)))
    expect_exactly(bias_variance.decompose(toys.first_y, dictated([4, 8]), [0], 5), (1.0, 4.0))


@stretch
@about("decompose")
def test_a_far_origin_costs_no_digits(bias_variance):
    """Predictions near a billion have the same bias and variance as those near 0."""
    training_sets = dictated([1e9 + 4, 1e9 + 8])
    expect(bias_variance.decompose(toys.first_y, training_sets, [0], 1e9 + 5), (1, 4))


@stretch
@about("decompose")
def test_bad_input_is_refused(bias_variance):
    """No training sets, or NaN in x, in f(x) or among the predictions, raises ValueError."""
    for y_hat, x, f_x in [([], [0], 0), ([1], [NAN], 0), ([1], [0], NAN), ([NAN], [0], 0)]:
        expect_refusal(bias_variance.decompose, toys.first_y, dictated(y_hat), x, f_x)
