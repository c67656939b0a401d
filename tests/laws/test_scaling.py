"""The laws of scaling. An sd may divide by n or by n - 1, so long as it always does the same."""

from fractions import Fraction
from statistics import fmean, pstdev, stdev

from hypothesis import given
from hypothesis import strategies as st

from . import toys
from .judging import (
    INFINITY,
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
from .strategies import FAR_GRIDS, factors, measurements, one_each, problems, tables, values

about_both_scalers = about_each("min_max", "standardize")
SLACK = 1e-7  # Room for the textbook formula mean(x²) - mean(x)², which loses digits.


def varied(tables):
    """Tables with no constant column: one that is gets its first value moved."""

    def vary(X):
        first = [c[0] if len(set(c)) > 1 else c[0] + 1 for c in zip(*X, strict=True)]
        return [first, *X[1:]]

    return tables.map(vary)


def columns(X):
    return [list(column) for column in zip(*X, strict=True)]


def sd_used_by(scaling):
    """Find out which of the two right conventions this solution follows."""
    answer = scaling.standardize([[-1.0], [1.0]])([1.0])
    expect_one_of(answer, [[0.5**0.5], [1.0]])
    return pstdev if same(answer, [1.0]) else stdev


def landmarks(scaling, name, X):
    """For each column, the value that is due to become 0 and the step that is due to become 1."""
    if name == "min_max":
        return [(min(column), max(column) - min(column)) for column in columns(X)]
    sd = sd_used_by(scaling)
    return [(fmean(column), sd(column)) for column in columns(X)]


def expect_to_land_on(z, scaling, name, X):
    """Work back from the answer z to the row that is due to give it."""
    x = [
        zero + z_j * step for z_j, (zero, step) in zip(z, landmarks(scaling, name, X), strict=True)
    ]
    expect(getattr(scaling, name)(X)(x), z, within=SLACK)


@about("min_max")
@thoroughly
@given(varied(tables(min_rows=2)), st.data())
def test_the_answer_is_the_way_from_min_to_max(scaling, X, data):
    """In each column, min + z·(max - min) becomes z, also for z outside [0, 1]."""
    expect_to_land_on(data.draw(one_each(X[0])), scaling, "min_max", X)


@about("standardize")
@thoroughly
@given(varied(tables(min_rows=2)), st.data())
def test_the_answer_counts_sds_from_the_mean(scaling, X, data):
    """In each column, mean + z·sd becomes z. The sd has n - 1 throughout, or n throughout."""
    expect_to_land_on(data.draw(one_each(X[0])), scaling, "standardize", X)


@about_both_scalers
def test_every_row_and_column_of_a_big_table_counts(scaling, name):
    """Many rows and many columns, large or small, follow the same formula as a few."""
    X = [
        [a, b / 100, 10 * c, d - 500, e + 2000, round(f)]
        for a, b, c, d, e, f in measurements(40, 6)
    ]
    expect_to_land_on([1 / 3, -2 / 7, 0, 1, 13 / 9, -5], scaling, name, X)


@about_both_scalers
def test_a_model_can_be_asked_again(scaling, name):
    """A fitted scaler rescales any number of rows, and fitting another does not disturb it."""
    rescale = getattr(scaling, name)([[0], [2], [7]])
    kept = rescale([3])
    first = numbers(kept, 1)
    getattr(scaling, name)([[50], [90]])([3])
    rescale([100])
    assert same(kept, first), f"a new list: the earlier answer, {first}, has been overwritten"
    expect(rescale([3]), first)


@about_both_scalers
@given(varied(tables(min_rows=2)), values, values, st.data())
def test_a_constant_column_stays_finite(scaling, name, X, constant, unseen, data):
    """A constant column becomes some finite number, and does not disturb the other columns."""
    p = len(X[0])
    j = data.draw(st.integers(0, p))
    alone = numbers(getattr(scaling, name)(X)(X[0]), p)
    rescale = getattr(scaling, name)([[*row[:j], constant, *row[j:]] for row in X])
    for value in (constant, unseen):
        z = numbers(rescale([*X[0][:j], value, *X[0][j:]]), p + 1)
        assert same(z[:j] + z[j + 1 :], alone), f"{alone}, with any finite number put in at {j}"


@about("min_max")
@given(varied(tables(min_rows=2)))
def test_training_rows_fill_the_range_from_zero_to_one(scaling, X):
    """Each column of the training rows then runs from exactly 0 to exactly 1."""
    rescale = scaling.min_max(X)
    for z in columns([numbers(rescale(row), len(row)) for row in X]):
        assert same([min(z), max(z)], [0, 1], SLACK), f"a column from 0 to 1, not {z}"


@about("standardize")
@given(varied(tables(min_rows=2)))
def test_training_rows_get_mean_zero_and_sd_one(scaling, X):
    """Each column of the training rows then has mean 0 and sd 1."""
    sd, rescale = sd_used_by(scaling), scaling.standardize(X)
    for z in columns([numbers(rescale(row), len(row)) for row in X]):
        assert same([fmean(z), sd(z)], [0, 1], SLACK), f"a column with mean 0 and sd 1, not {z}"


@about("min_max")
def test_values_may_be_of_any_size(scaling):
    """A column's min becomes 0 and its max 1, however far from 0 they both are."""
    rescale = scaling.min_max([[2e10, -2e10], [4e10, -4e10]])
    expect(rescale([2e10, -2e10]), [0, 1])


@about("scaled")
@thoroughly
@given(problems())
def test_the_learner_sees_only_rescaled_rows(scaling, problem):
    """The scaler is fitted to the training rows alone, and applied once to them and once to x."""
    X, y, _, x = problem
    *Z, z = map(toys.from_the_top(X), [*X, x])
    expect(scaling.scaled(toys.tally, toys.from_the_top)(X, y)(x), toys.tally(Z, y)(z))


@about("scaled")
def test_each_fit_has_its_own_scale(scaling):
    """Each time the learner is trained it fits a new scaler, and earlier models keep theirs."""
    learner = scaling.scaled(toys.tally, toys.from_the_top)
    low = learner([[4]], [0])
    expect(low([1]), 1 + (4 - 1))
    high = learner([[30]], [2])
    expect(high([1]), 5 + (30 - 1))
    expect(low([2]), 1 + (4 - 2))


@about("scaled", using=["scaling.min_max", "scaling.standardize"])
@given(varied(tables(min_rows=2, grids=[(0, 1)])), factors, values, st.data())
def test_units_do_not_matter_to_a_scaled_learner(scaling, X, a, b, data):
    """Measuring a column as a·x + b, with a > 0, does not change a scaled learner's predictions."""
    y, x = data.draw(one_each(X)), data.draw(one_each(X[0]))
    *X_after, x_after = [[a * (row[0] + b), *row[1:]] for row in [*X, x]]
    for scaler in (scaling.min_max, scaling.standardize):
        learner = scaling.scaled(toys.tally, scaler)
        before = number(learner(X, y)(x))
        expect(learner(X_after, y)(x_after), before, within=1e3 * SLACK)


@about_each("min_max", "standardize", "scaled")
def test_inputs_are_left_unchanged(scaling, name):
    """The caller's lists are left as they were."""

    def use(X, y, x):
        if name == "scaled":
            return scaling.scaled(toys.tally, toys.from_the_top)(X, y)(x)
        return getattr(scaling, name)(X)(x)

    expect_unchanged(use, [[9, 2], [1, 7], [4, 3]], [30, 10, 20], [2, 1])


# Our own conventions


@stretch
@about("standardize")
def test_the_sd_divides_by_n_minus_one(scaling):
    """The sd divides by n - 1, as in R."""
    expect(scaling.standardize([[0], [2], [4]])([5]), [1.5])


@stretch
@about_both_scalers
def test_a_constant_column_becomes_zero(scaling, name):
    """A column that is constant, but for rounding, rescales to 0 for every value, seen or not."""
    for column in ([7, 7], [7], [0.1] * 3, [0.3, 0.1 + 0.2], [-0.3, -0.1 - 0.2]):
        rescale = getattr(scaling, name)([[value] for value in column])
        expect_exactly(rescale([column[-1]]), [0.0])
        expect_exactly(rescale([99]), [0.0])


@stretch
@about_both_scalers
@given(varied(tables(min_rows=2, grids=[(0, 1)])), st.sampled_from(FAR_GRIDS))
def test_a_far_origin_or_a_tiny_unit_costs_no_digits(scaling, name, X, grid):
    """Columns near a billion, or in steps of 1e-21, rescale like any others."""
    offset, unit = grid
    before = numbers(getattr(scaling, name)(X)(X[0]), len(X[0]))
    moved = [[(value + offset) * unit for value in row] for row in X]
    # A float mean is itself rounded, to 16 digits of the offset.
    expect(getattr(scaling, name)(moved)(moved[0]), before, within=1e-9 + 1e-15 * abs(offset))


@stretch
@about("min_max")
def test_fractions_in_fractions_out(scaling):
    """Fractions give exact Fractions, however close together, and ints give floats."""
    tiny = Fraction(1, 10**30)
    rescale = scaling.min_max([[Fraction(1), Fraction(5)], [1 + 3 * tiny, Fraction(5)]])
    expect_exactly(rescale([1 + tiny, Fraction(9)]), [Fraction(1, 3), Fraction(0)])
    expect_exactly(scaling.min_max([[0], [2]])([4]), [2.0])


@stretch
@about_both_scalers
def test_a_scaler_keeps_its_own_copy(scaling, name):
    """Changing X after fitting does not change the scaler."""
    before = numbers(getattr(scaling, name)([[0], [4]])([1]), 1)
    X = [[0], [4]]
    rescale = getattr(scaling, name)(X)
    X[1][0] = 99
    expect(rescale([1]), before)


@stretch
@about_both_scalers
def test_bad_input_is_refused(scaling, name):
    """No rows, ragged rows, NaN, infinity and a query of the wrong length raise ValueError."""
    scaler = getattr(scaling, name)
    for X in ([], [[0], [1, 2]], [[0, 1], [2]], [[0], [NAN]], [[0], [INFINITY]]):
        expect_refusal(scaler, X)
    for x in ([1], [1, 2, 3], [1, NAN]):
        expect_refusal(scaler([[0, 1], [2, 5]]), x)
