"""The laws of distance."""

from fractions import Fraction

from hypothesis import given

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
    stretch,
    thoroughly,
)
from .strategies import FAR_GRIDS, factors, measurements, rows, values

about_both = about_each("euclidean", "manhattan")


@about_both
@given(values, values)
def test_one_dimension_is_the_gap(distance, name, a, b):
    """On a line, the distance from a to b is |a - b|."""
    expect(getattr(distance, name)([a], [b]), abs(a - b))


@about("euclidean")
@thoroughly
@given(rows(2), values, values)
def test_pythagoras(distance, points, s, t):
    """A further column adds the square of its gap to the square of the distance."""
    a, b = points
    before = number(distance.euclidean(a, b))
    expect(distance.euclidean([*a, s], [*b, t]), (before**2 + (s - t) ** 2) ** 0.5)


@about("manhattan")
@thoroughly
@given(rows(2), values, values)
def test_gaps_add_up(distance, points, s, t):
    """A further column adds its gap to the distance."""
    a, b = points
    before = number(distance.manhattan(a, b))
    expect(distance.manhattan([*a, s], [*b, t]), before + abs(s - t))


@about_both
def test_every_column_counts(distance, name):
    """Sixteen gaps of one size make 4 such gaps in a straight line, and 16 along the streets."""
    [a], gap = measurements(1, 16), 1 / 7
    b = [a_j + gap * (-1) ** j for j, a_j in enumerate(a)]
    expect(getattr(distance, name)(a, b), {"euclidean": 4, "manhattan": 16}[name] * gap)


@about_both
@given(rows(2))
def test_only_equal_rows_are_at_zero(distance, name, points):
    """A row is at distance 0 from itself, and at more than 0 from any other."""
    d, (a, b) = getattr(distance, name), points
    expect(d(a, list(a)), 0)
    assert a == b or number(d(a, b)) > 0, "more than 0"


@about_both
@given(rows(2))
def test_symmetry(distance, name, points):
    """It is as far from b to a as from a to b."""
    d, (a, b) = getattr(distance, name), points
    there = number(d(a, b))
    expect(d(b, a), there)


@about_both
@given(rows(3))
def test_the_triangle_inequality(distance, name, points):
    """A detour through b never shortens the way from a to c."""
    d, (a, b, c) = getattr(distance, name), points
    detour = number(d(a, b)) + number(d(b, c))
    assert number(d(a, c)) <= detour + 1e-9, f"at most {detour}"


@about_both
@given(rows(3))
def test_translation(distance, name, points):
    """Moving both rows by the same step leaves their distance as it was."""
    d, (a, b, step) = getattr(distance, name), points
    before = number(d(a, b))
    moved = [[v + s for v, s in zip(row, step, strict=True)] for row in (a, b)]
    expect(d(*moved), before)


@about_both
@given(rows(2, grids=[(0, 1)]), factors)
def test_a_change_of_units(distance, name, points, factor):
    """Multiplying every column by a factor multiplies the distance by it."""
    d, (a, b) = getattr(distance, name), points
    before = number(d(a, b))
    expect(d([factor * v for v in a], [factor * v for v in b]), factor * before)


@about_both
def test_inputs_are_left_unchanged(distance, name):
    """The caller's lists are left as they were."""
    expect_unchanged(getattr(distance, name), [3, 1, 2], [5, 9, 4])


# Our own conventions


@stretch
@about_both
@given(rows(2, FAR_GRIDS))
def test_a_far_origin_costs_no_digits(distance, name, points):
    """The distance depends on the gaps alone, however large the values are."""
    d, (a, b) = getattr(distance, name), points
    gaps = [a_j - b_j for a_j, b_j in zip(a, b, strict=True)]
    at_the_origin = number(d(gaps, [0.0] * len(gaps)))
    expect(d(a, b), at_the_origin)


@stretch
@about_both
def test_sums_do_not_depend_on_order(distance, name):
    """Reordering the columns does not change even the last digit."""
    d, origin = getattr(distance, name), [0.0] * 12
    for a in measurements(20, 12):
        forwards = d(a, origin)
        expect_exactly(d(a[::-1], origin), forwards)


@stretch
@about("manhattan")
def test_fractions_in_fractions_out(distance):
    """Fractions give an exact Fraction, and ints give a float."""
    expect_exactly(distance.manhattan([Fraction(1, 3), 0], [1, Fraction(1, 7)]), Fraction(17, 21))
    expect_exactly(distance.manhattan([0, 0], [3, 4]), 7.0)


@stretch
@about_both
def test_arrays_become_lists(distance, name):
    """An array is turned into Python numbers by its `tolist`, before any arithmetic."""
    expect(getattr(distance, name)(toys.Array([3]), toys.Array([250])), 247)


@stretch
@about_both
def test_bad_input_is_refused(distance, name):
    """Empty rows, rows of different lengths, NaN and infinity raise ValueError."""
    for a, b in [([], []), ([1, 2], [1]), ([1], [1, 2]), ([NAN], [1]), ([1], [INFINITY])]:
        expect_refusal(getattr(distance, name), a, b)
