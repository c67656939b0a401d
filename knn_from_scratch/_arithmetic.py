"""Sums and comparisons that keep fractions exact and give floats one answer in any order."""

import math
import sys
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain
from typing import Any

from ._types import Number

TIE_TOLERANCE = 1e-9
LARGEST_ERROR = 1e150
ROUNDING_NOISE = 4 * sys.float_info.epsilon


def has_floats(*sequences: Iterable[Number]) -> bool:
    """Whether any value may have been rounded already."""
    return float in map(type, chain(*sequences))


def has_fractions(*sequences: Iterable[Any]) -> bool:
    """Whether turning the values into floats could change an answer."""
    return Fraction in map(type, chain(*sequences))


def wants_fractions(*sequences: Sequence[Number]) -> bool:
    """Fractions in, fractions out. Ints alone give floats, and so does a single float."""
    return not has_floats(*sequences) and has_fractions(*sequences)


def rounded(exact: Fraction) -> float:
    """The nearest float."""
    try:
        return float(exact)
    except OverflowError:
        raise ValueError("the answer is too large for a float: rescale the data") from None


def total(terms: Iterable[Number]) -> Number:
    """Σ terms, rounded at most once."""
    values = list(terms)
    return sum(values) if wants_fractions(values) else math.fsum(values)


def square(error: Number) -> Number:
    """error², refused where a sum of such squares would overflow a float."""
    if not -LARGEST_ERROR <= error <= LARGEST_ERROR:
        raise ValueError(f"an error of more than {LARGEST_ERROR} cannot be squared: rescale y")
    return error * error


def mean(values: Sequence[Number]) -> Number:
    """(1/n) Σ values."""
    return total(values) / len(values)


def deviations(values: Sequence[Number]) -> list[Number]:
    """Each value less the mean."""
    centre = mean(values)
    return [value - centre for value in values]


def root_sum_of_squares(terms: Iterable[Number]) -> float:
    """√(Σ terms²), even where the squares alone would overflow, or vanish, in a float."""
    return math.hypot(*sorted(terms))


def tied(a: Number, b: Number) -> bool:
    """Whether a = b, allowing for rounding in floats: 0.2 - 0.1 is tied with 0.3 - 0.2."""
    if isinstance(a, float) or isinstance(b, float):
        return math.isclose(a, b, rel_tol=TIE_TOLERANCE)
    return a == b


def is_constant(values: Sequence[Number]) -> bool:
    """Whether the values differ by rounding at most: 0.3 and 0.1 + 0.2, but not 1e-20 and 3e-20."""
    low, high = min(values), max(values)
    noise = ROUNDING_NOISE * max(-low, high) if has_floats([low, high]) else 0
    return high - low <= noise


def zero_like(value: Number) -> Number:
    """Zero, as a Fraction for a Fraction and as a float otherwise."""
    return Fraction(0) if isinstance(value, Fraction) else 0.0


def as_integers(values: Iterable[Any]) -> tuple[list[int], int]:
    """The values as numerators over one denominator.

    Every float is a fraction. With one denominator for all, their sums are as exact as those of
    Fractions and nearly as quick as those of floats.

    >>> as_integers([0.5, 3, 0.25])
    ([2, 12, 1], 4)
    """
    ratios = [value.as_integer_ratio() for value in values]
    common = math.lcm(*{denominator for _, denominator in ratios})
    return [numerator * (common // denominator) for numerator, denominator in ratios], common
