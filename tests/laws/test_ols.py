"""The laws of least squares."""

from fractions import Fraction
from statistics import covariance, fmean, variance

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
    expect_refusal,
    expect_unchanged,
    number,
    numbers,
    same,
    stretch,
    thoroughly,
)
from .strategies import counts, fractions, measurements, one_each, steps, values

about_both = about_each("coefficients", "fit")
SLACK = 1e-7  # Room for elimination in floats.
GENTLE_GRIDS = [(0, 1), (0, 1.0), (0, 0.25), (0, 8.0), (20, 1.0)]


@st.composite
def designs(draw, min_columns=1, max_columns=3):
    """An X that has one best line: it holds a corner, a step from it along each axis, and more."""
    grids = [
        draw(st.sampled_from(GENTLE_GRIDS)) for _ in range(draw(counts(min_columns, max_columns)))
    ]
    any_row = one_each(grids, steps)
    corner = draw(any_row)
    frame = [[c + 2 * (j == axis) for j, c in enumerate(corner)] for axis in range(len(grids))]
    X = draw(st.permutations([corner, *frame, *draw(st.lists(any_row, max_size=4))]))
    return [
        [(v + offset) * unit for v, (offset, unit) in zip(row, grids, strict=True)] for row in X
    ]


@st.composite
def training_sets(draw, **sizes):
    X = draw(designs(**sizes))
    return X, draw(one_each(X))


@st.composite
def planes(draw, X, elements=values):
    """(b, y): any coefficients, and a y that lies exactly on their plane."""
    b = draw(one_each([1, *X[0]], elements))
    return b, [height(b, x_i) for x_i in X]


def height(b, x):
    return sum(b_j * x_j for b_j, x_j in zip(b, [1, *x], strict=True))


def fitted(ols, name, X, y):
    """The fitted line's height at each training row, by way of either function."""
    if name == "fit":
        f_hat = ols.fit(X, y)
        return [number(f_hat(x_i)) for x_i in X]
    b = numbers(ols.coefficients(X, y), 1 + len(X[0]))
    return [height(b, x_i) for x_i in X]


def residuals(y, y_hat):
    return [y_i - y_hat_i for y_i, y_hat_i in zip(y, y_hat, strict=True)]


def squared_error(y, y_hat):
    return sum(e_i**2 for e_i in residuals(y, y_hat))


def expect_the_plane(b, ols, name, X, y, x):
    if name == "fit":
        expect(ols.fit(X, y)(x), height(b, x), within=10 * SLACK)
    else:
        expect(ols.coefficients(X, y), b, within=SLACK)


@about_both
@thoroughly
@given(designs(), st.data())
def test_an_exact_plane_is_recovered(ols, name, X, data):
    """If y = b₀ + b₁x₁ + ... + bₚxₚ in every row, then that is the line, intercept first."""
    b, y = data.draw(planes(X))
    expect_the_plane(b, ols, name, X, y, x=data.draw(one_each(X[0])))


@about("fit")
def test_a_model_can_be_asked_again(ols):
    """A model answers any number of queries, and fitting another does not disturb it."""
    f_hat = ols.fit([[0], [1]], [1, 3])
    expect(f_hat([10]), 21, within=SLACK)
    expect(ols.fit([[0], [1]], [5, 4])([10]), -5, within=SLACK)
    expect(f_hat([20]), 41, within=SLACK)


@about_both
@given(designs(), st.data())
def test_noise_that_cancels_moves_nothing(ols, name, X, data):
    """If each row appears once 2e above a plane and twice e below it, that plane is the line."""
    b, y = data.draw(planes(X))
    noise = data.draw(one_each(X))
    noisy = [y_i + c * e for c in (2, -1, -1) for y_i, e in zip(y, noise, strict=True)]
    thrice = [list(x_i) for x_i in X * 3]
    expect_the_plane(b, ols, name, thrice, noisy, x=data.draw(one_each(X[0])))


def expect_orthogonal_residuals(ols, name, X, y):
    e = residuals(y, fitted(ols, name, X, y))
    assert same(fmean(e), 0, SLACK), f"residuals that add up to 0, not to {sum(e)}"
    for j, column in enumerate(zip(*X, strict=True)):
        dot = sum(e_i * x_ij for e_i, x_ij in zip(e, column, strict=True))
        size = sum(map(abs, column))
        assert same(dot / size, 0, SLACK), f"Σ eᵢxᵢ = 0 in column {j}, not {dot}"


@about_both
@thoroughly
@given(training_sets())
def test_the_normal_equations(ols, name, training_set):
    """The residuals eᵢ = yᵢ - ŷᵢ add up to 0, and are orthogonal to each column of X."""
    expect_orthogonal_residuals(ols, name, *training_set)


@about_both
def test_the_normal_equations_of_a_big_table(ols, name):
    """With many rows and columns too, the residuals add up to 0 and are orthogonal to each."""
    table = measurements(30, 6)
    expect_orthogonal_residuals(ols, name, [row[1:] for row in table], [row[0] for row in table])


@about("coefficients")
@given(training_sets(), st.data())
def test_no_nudge_lowers_the_error(ols, training_set, data):
    """No other line has a smaller sum of squared errors."""
    X, y = training_set
    b = numbers(ols.coefficients(X, y), 1 + len(X[0]))
    nudged = [b_j + data.draw(steps) / 100 for b_j in b]
    ours, theirs = (squared_error(y, [height(line, x_i) for x_i in X]) for line in (b, nudged))
    assert ours <= theirs + SLACK, f"a line at least as good as {nudged}"


@about("coefficients")
@given(training_sets(max_columns=1))
def test_one_x_gives_cov_over_var(ols, training_set):
    """With one x, the slope is cov(x, y) / var(x), and the line passes through the two means."""
    X, y = training_set
    x = [row[0] for row in X]
    slope = covariance(x, y) / variance(x)
    expect(ols.coefficients(X, y), [fmean(y) - slope * fmean(x), slope], within=SLACK)


@about("fit")
@given(training_sets(min_columns=2))
def test_a_further_column_never_raises_the_error(ols, training_set):
    """A further column never raises the in-sample error, since its slope could always be 0."""
    X, y = training_set
    before = squared_error(y, fitted(ols, "fit", [row[:-1] for row in X], y))
    after = squared_error(y, fitted(ols, "fit", X, y))
    assert after <= before + SLACK, f"a squared error of at most {before}, not {after}"


@about("fit")
@given(training_sets(), values, st.data())
def test_leaving_a_row_out_needs_no_refit(ols, training_set, y_i, data):
    """Left out, row i is missed by eᵢ / (1 - hᵢ), where its leverage hᵢ is ŷᵢ's share of yᵢ."""
    X, y = training_set
    x_i = [value + data.draw(steps) for value in X[0]]
    e_i = y_i - number(ols.fit([*X, x_i], [*y, y_i])(x_i))
    h_i = number(ols.fit([*X, x_i], [0] * len(y) + [1])(x_i))
    expect(ols.fit(X, y)(x_i), y_i - e_i / (1 - h_i), within=SLACK / (1 - h_i))


def use(ols, name, X, y, x):
    return ols.fit(X, y)(x) if name == "fit" else ols.coefficients(X, y)


@about("coefficients")
def test_small_columns_are_not_dependent_ones(ols):
    """Columns measured in hundredths have a best line like any others."""
    X = [[0.01, 0.02], [0.02, 0.01], [0.03, 0.04], [0.04, 0.03]]
    expect(ols.coefficients(X, [1 + 100 * a + 200 * b for a, b in X]), [1, 100, 200], SLACK)


@about_both
def test_inputs_are_left_unchanged(ols, name):
    """The caller's lists are left as they were."""
    X, y = [[9, 2], [1, 7], [4, 3], [5, 5]], [30, 10, 20, 25]
    expect_unchanged(lambda *inputs: use(ols, name, *inputs), X, y, [2, 1])


# Our own conventions


@stretch
@about_both
@given(designs(), st.data())
def test_fractions_in_fractions_out(ols, name, X, data):
    """Fractions give the exact answer, in Fractions."""
    X = [[Fraction(value) / 3 for value in row] for row in X]
    b, y = data.draw(planes(X, fractions))
    x = data.draw(one_each(X[0], fractions))
    expect_exactly(use(ols, name, X, y, x), height(b, x) if name == "fit" else b)


@stretch
@about_both
def test_the_answer_is_rounded_once(ols, name):
    """Ints and floats are solved for exactly, and the answer is rounded once, to floats."""
    for X in ([[0], [3], [6]], [[0.0], [3.0], [6.0]]):
        expect_exactly(use(ols, name, X, [1, 1, 3], [1]), 1.0 if name == "fit" else [2 / 3, 1 / 3])


@stretch
@about("fit")
def test_a_float_query_gives_a_float(ols):
    """One float among the Fractions makes the prediction a float."""
    expect_exactly(ols.fit([[Fraction(0)], [Fraction(1)]], [1, 3])([0.25]), 1.5)


@stretch
@about_both
def test_timestamps_cost_no_digits(ols, name):
    """A column of timestamps, a second apart and a billion from 0, is fitted exactly."""
    start = 1.7e9
    X, y = [[start + t, t * t * 2.0**-40] for t in range(5)], [3 + 2 * t + t * t for t in range(5)]
    due = 123.0 if name == "fit" else [3 - 2 * start, 2.0, 2.0**40]
    expect_exactly(use(ols, name, X, y, [start + 10, 100 * 2.0**-40]), due)


@stretch
@about_both
def test_a_dependent_column_is_refused_by_index(ols, name):
    """A column that is a blend of earlier ones raises ValueError with its index, counted from 0."""
    thrice = [[0.1, 0.3], [0.2, 0.6], [0.7, 2.1], [1.3, 3.9]]
    spells = [(0.1, 0.4, 0.3), (5.3, 6.0, 0.7), (9.2, 11.1, 1.9), (20.6, 21.0, 0.4)]
    start_end_duration = [[1.7e9 + start, 1.7e9 + end, length] for start, end, length in spells]
    for X, column in [
        ([[7], [7], [7], [7]], 0),
        ([[1, 5, 6, 7], [2, 3, 5, 1], [4, 4, 8, 2], [0, 1, 1, 9], [3, 9, 12, 4]], 2),
        ([[1, 2, 3, 8], [2, 1, 7, 3], [5, 5, 4, 1], [0, 3, 1, 9]], 3),  # Too few rows.
        (thrice, 1),
        (start_end_duration, 2),
    ]:
        expect_refusal(use, ols, name, X, list(range(len(X))), X[0], naming=str(column))


@stretch
@about("coefficients")
def test_where_dependence_begins(ols):
    """In floats, a column is dependent if ‖residual‖² ≤ 1e-28 (‖x‖² + Σ cᵢ² ‖xᵢ‖²)."""

    def nearly(c, wobble):
        # The second column is c times the first, plus a residual of ±wobble. Both sides of the
        # rule have a factor of 4 rows, which leaves wobble² ≤ 1e-28 × 2c²a², with a = 8.
        return [[a, c * a + sign * wobble] for a in (8.0, -8.0) for sign in (1, -1)]

    for c in (0.5, 1.0, 4.0):
        limit = 1e-14 * 2**0.5 * c * 8
        expect_refusal(ols.coefficients, nearly(c, 0.95 * limit), [8, 8, -8, -8])
        expect(ols.coefficients(nearly(c, 1.05 * limit), [8, 8, -8, -8]), [0, 1, 0])


@stretch
@about("coefficients")
def test_exact_columns_are_dependent_only_if_exactly_so(ols):
    """Fractions have no rounding to allow for, so the least difference keeps a column."""
    tiny = Fraction(1, 10**40)
    X = [[Fraction(0), Fraction(0)], [Fraction(1), Fraction(1)], [Fraction(2), 2 + tiny]]
    expect_exactly(ols.coefficients(X, [0, 0, tiny]), [Fraction(0), Fraction(-1), Fraction(1)])


@stretch
@about("solve")  # A helper of the package's own, so this law is never put to a student.
def test_one_elimination_serves_many_right_sides(ols):
    """Solving for each column of XᵀX itself gives the columns of the identity, in order."""
    XtX = [[4.0, 2.0, 1.0], [2.0, 5.0, 3.0], [1.0, 3.0, 6.0]]
    expect(ols.solve(XtX, XtX, tolerance=0), [[1, 0, 0], [0, 1, 0], [0, 0, 1]])


@stretch
@about("fit")
def test_a_model_keeps_its_own_copy(ols):
    """Changing X and y after fitting does not change the model."""
    X, y = [[0], [1]], [1, 3]
    f_hat = ols.fit(X, y)
    X[1][0], y[0] = 99, 7
    expect(f_hat([10]), 21)


@stretch
@about_both
def test_arrays_become_lists(ols, name):
    """An array is turned into Python numbers by its `tolist`, before any arithmetic."""
    answer = use(ols, name, toys.Array([[0], [1]]), toys.Array([1, 3]), toys.Array([10]))
    expect(answer, 21 if name == "fit" else [1, 2])


@stretch
@about_both
def test_bad_input_is_refused(ols, name):
    """No rows, ragged rows, lengths that differ, NaN and infinity raise ValueError."""
    for X in ([], [[0], [1, 2], [3]], [[0], [1], [NAN]], [[0], [1], [INFINITY]]):
        expect_refusal(use, ols, name, X, [1, 2, 4][: len(X)], [0])
    for y in ([1, 2], [1, 2, 4, 8], [1, 2, NAN]):
        expect_refusal(use, ols, name, [[0], [1], [3]], y, [0])
    if name == "fit":
        for x in ([], [0, 0], [NAN]):
            expect_refusal(ols.fit([[0], [1]], [1, 3]), x)
