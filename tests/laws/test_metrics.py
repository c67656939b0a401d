"""The laws of the measures of accuracy."""

from fractions import Fraction
from statistics import fmean, pvariance

from hypothesis import given
from hypothesis import strategies as st

from .judging import (
    INFINITY,
    NAN,
    about,
    about_each,
    expect,
    expect_exactly,
    expect_refusal,
    expect_unchanged,
    number,
    stretch,
    thoroughly,
)
from .strategies import FAR_GRIDS, factors, labels, measurements, paired, steps, values

about_all = about_each("mse", "rmse", "correlation", "error_rate")
SLACK = 1e-7  # Room for the textbook formula mean(x²) - mean(x)², which loses digits.


def varied(elements=values):
    """(y, y_hat), of which neither is constant."""
    return paired(elements, min_size=2).filter(lambda two: all(len(set(v)) > 1 for v in two))


@about("mse")
@given(values, values)
def test_one_miss_is_squared(metrics, y, y_hat):
    """The MSE of a single prediction is the square of its miss."""
    expect(metrics.mse([y], [y_hat]), (y - y_hat) ** 2)


@about("rmse")
@given(values, values)
def test_one_miss_is_its_size(metrics, y, y_hat):
    """The RMSE of a single prediction is the size of its miss."""
    expect(metrics.rmse([y], [y_hat]), abs(y - y_hat))


@about_each("mse", "rmse")
@thoroughly
@given(paired(), values, values)
def test_every_row_has_an_equal_say(metrics, name, pair, a, b):
    """A further row adds the square of its miss to n × MSE, which is n × RMSE²."""
    metric, power = getattr(metrics, name), {"mse": 1, "rmse": 2}[name]
    (y, y_hat), n = pair, len(pair[0])
    total = n * number(metric(y, y_hat)) ** power + (a - b) ** 2
    expect(metric([*y, a], [*y_hat, b]), (total / (n + 1)) ** (1 / power))


@about_each("mse", "rmse")
def test_equal_misses_are_the_typical_miss(metrics, name):
    """If every one of many predictions is off by e, up or down, the MSE is e² and the RMSE is e."""
    [y] = measurements(1, 40)
    for e in (1 / 7, 1 / 700, 1000 / 7):
        y_hat = [y_i + e * (-1) ** i for i, y_i in enumerate(y)]
        expect(getattr(metrics, name)(y, y_hat), {"mse": e**2, "rmse": e}[name])


@about("error_rate")
@thoroughly
@given(st.lists(st.tuples(labels, st.booleans()), min_size=1, max_size=30), st.booleans())
def test_the_error_rate_is_the_share_of_wrong_labels(metrics, plan, numbered):
    """Spoil m of n labels, be they strings or numbers, and the error rate is m / n."""
    other = {"cat": "dog", "dog": "ant", "ant": "cat"}
    # Labels that are equal need not be the same object, so each is written out afresh.
    write = {"cat": 0, "dog": 1, "ant": 5}.get if numbered else str.upper
    y = [write(label) for label, _ in plan]
    y_hat = [write(other[label] if spoilt else label) for label, spoilt in plan]
    expect(metrics.error_rate(y, y_hat), fmean(spoilt for _, spoilt in plan))


@about_each("mse", "rmse", "error_rate")
@given(paired())
def test_only_a_perfect_fit_scores_zero(metrics, name, pair):
    """The error is 0 if every prediction is right, and more than 0 otherwise."""
    metric, (y, y_hat) = getattr(metrics, name), pair
    expect(metric(y, list(y)), 0)
    assert y == y_hat or number(metric(y, y_hat)) > 0, "more than 0"


@about("mse")
@given(st.lists(values, min_size=1, max_size=7), values)
def test_the_mean_is_the_best_constant(metrics, y, shift):
    """Predicting the mean of y scores y's variance. Any other constant adds its shift, squared."""
    expect(metrics.mse(y, [fmean(y) + shift] * len(y)), pvariance(y) + shift**2)


def expect_variances_to_add_up(metrics, y, y_hat):
    both = pvariance([y_i + y_hat_i for y_i, y_hat_i in zip(y, y_hat, strict=True)])
    u, v = pvariance(y), pvariance(y_hat)
    expect(metrics.correlation(y, y_hat), (both - u - v) / (2 * (u * v) ** 0.5), within=SLACK)


@about("correlation")
@thoroughly
@given(varied())
def test_the_law_of_cosines(metrics, pair):
    """The correlation is the r for which var(y + ŷ) = var(y) + var(ŷ) + 2r·sd(y)·sd(ŷ)."""
    expect_variances_to_add_up(metrics, *pair)


@about("correlation")
def test_the_law_of_cosines_on_long_lists(metrics):
    """On many untidy values too, var(y + ŷ) = var(y) + var(ŷ) + 2r·sd(y)·sd(ŷ)."""
    expect_variances_to_add_up(metrics, *measurements(2, 40))


@about("correlation")
@given(varied())
def test_correlation_is_bounded(metrics, pair):
    """The correlation lies from -1 to 1, and reaches the ends when ŷ is -y and y."""
    y, y_hat = pair
    assert abs(number(metrics.correlation(y, y_hat))) <= 1 + SLACK, "a number from -1 to 1"
    expect(metrics.correlation(y, list(y)), 1, within=SLACK)
    expect(metrics.correlation(y, [-y_i for y_i in y]), -1, within=SLACK)


@about("correlation")
@given(varied(), factors, values)
def test_correlation_has_no_units(metrics, pair, a, b):
    """Measuring ŷ as a·ŷ + b, with a > 0, leaves the correlation as it was."""
    y, y_hat = pair
    before = number(metrics.correlation(y, y_hat))
    expect(metrics.correlation(y, [a * (v + b) for v in y_hat]), before, within=SLACK)


@about_all
def test_inputs_are_left_unchanged(metrics, name):
    """The caller's lists are left as they were."""
    expect_unchanged(getattr(metrics, name), [3, 1, 2], [5, 9, 2])


# Our own conventions


@stretch
@about("mse")
def test_fractions_in_fractions_out(metrics):
    """Fractions give an exact Fraction, and ints give a float."""
    expect_exactly(metrics.mse([Fraction(1, 3), 1], [0, Fraction(1, 3)]), Fraction(5, 18))
    expect_exactly(metrics.mse([3, 5], [2, 8]), 5.0)


@stretch
@about_each("mse", "rmse", "correlation")
@given(varied(steps))
def test_a_far_origin_costs_no_digits(metrics, name, pair):
    """Adding a billion to y and to ŷ changes nothing."""
    metric = getattr(metrics, name)
    before = number(metric(*pair))
    expect(metric(*[[v + 1e9 for v in side] for side in pair]), before)


@stretch
@about("correlation")
@given(varied(steps), st.sampled_from(FAR_GRIDS[-2:]))
def test_a_tiny_or_huge_unit_costs_no_digits(metrics, pair, grid):
    """Values in steps of 1e-21, or of 1e21, correlate like any others."""
    before = number(metrics.correlation(*pair))
    expect(metrics.correlation(*[[v * grid[1] for v in side] for side in pair]), before)


@stretch
@about("correlation")
def test_rounding_never_oversteps_the_bounds(metrics):
    """The correlation is never beyond ±1, not even in the last digit."""
    for y in measurements(30, 5):
        for y_hat in (y, [-y_i for y_i in y]):
            assert abs(metrics.correlation(y, y_hat)) <= 1, "a number from -1 to 1"


@stretch
@about_each("mse", "rmse")
def test_sums_do_not_depend_on_order(metrics, name):
    """Reordering the rows does not change even the last digit."""
    metric, zeros = getattr(metrics, name), [0.0] * 12
    for y in measurements(20, 12):
        forwards = metric(y, zeros)
        expect_exactly(metric(y[::-1], zeros), forwards)


@stretch
@about("correlation")
def test_a_constant_has_no_correlation(metrics):
    """If y or ŷ is constant there is no correlation, and asking for it raises ValueError."""
    expect_refusal(metrics.correlation, [1, 2, 3], [0.1, 0.1, 0.1])
    expect_refusal(metrics.correlation, [5, 5], [1, 2])


@stretch
@about_all
def test_bad_input_is_refused(metrics, name):
    """Empty lists, lengths that differ, NaN and infinity raise ValueError."""
    expect_refusal(getattr(metrics, name), [], [])
    for bad in ([1, 2], [1, 2, 4, 8], [1, 2, NAN], [1, 2, INFINITY]):
        expect_refusal(getattr(metrics, name), bad, [1, 3, 2])
        expect_refusal(getattr(metrics, name), [1, 3, 2], bad)
