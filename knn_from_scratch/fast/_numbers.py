"""Two quick kinds of number: floats for distances, and whole numbers for exact sums."""

import math
from collections.abc import Iterable
from fractions import Fraction
from itertools import chain
from typing import Any

Point = tuple[float, ...]


def has_fractions(*sequences: Iterable[Any]) -> bool:
    """Whether turning the values into floats could change an answer."""
    return Fraction in map(type, chain.from_iterable(sequences))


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
