"""The scalers, a column at a time, and how they change when a few rows are left out.

Distances do not feel where a column is centred, only its spread. And the spread without some rows
needs no new pass over the others: a range comes from the ends of the sorted column, and a standard
deviation from two sums.
"""

import math
from collections.abc import Sequence
from typing import Any

from .. import scaling
from .._arithmetic import is_constant, mean
from .._checks import checked_rows
from .._types import Rows, Scaler
from ._numbers import Point, as_integers

CENTRE_AND_SPREAD: dict[Scaler, tuple[scaling.Statistic, scaling.Statistic]] = {
    scaling.min_max: (min, scaling.span),
    scaling.standardize: (mean, scaling.standard_deviation),
}


def rescaled(points: Sequence[Any], scaler: Scaler | None, training: Rows) -> list[Point]:
    """The points as `scaler(training)` rescales them, to the last bit."""
    if scaler is None:
        return list(points)
    if scaler not in CENTRE_AND_SPREAD:
        rescale = scaler([list(row) for row in training])
        return [tuple(map(float, row)) for row in checked_rows([rescale([*x]) for x in points])]
    centre_of, spread_of = CENTRE_AND_SPREAD[scaler]
    columns: list[list[Any]] = []
    for j in range(len(points[0])):
        seen = [row[j] for row in training]
        if is_constant(seen):
            columns.append([0.0] * len(points))
        else:
            centre, spread = centre_of(seen), spread_of(seen)
            columns.append([(point[j] - centre) / spread for point in points])
    return list(zip(*columns, strict=True))


class ColumnSummary:
    """Enough about a column to tell how its spread changes without any few rows."""

    def __init__(self, column: Sequence[float], scaler: Scaler) -> None:
        self.column, self.scaler = column, scaler
        self.constant = is_constant(column)
        self.order = sorted(range(len(column)), key=column.__getitem__)
        # Exact, because subtracting an outlier's square from a float sum leaves only its rounding.
        self.whole, _ = as_integers(column)
        self.sum, self.sum_of_squares = sum(self.whole), sum(v * v for v in self.whole)

    def shrinkage(self, left_out: set[int]) -> float:
        """(The spread without these rows) / (the spread with them), or 0 if it turns constant."""
        if self.constant:
            return 1.0
        low = next(self.column[i] for i in self.order if i not in left_out)
        high = next(self.column[i] for i in reversed(self.order) if i not in left_out)
        if is_constant([low, high]):
            return 0.0
        if self.scaler is scaling.min_max:
            return (high - low) / (self.column[self.order[-1]] - self.column[self.order[0]])
        top, bottom = self._variance_without(left_out)
        all_top, all_bottom = self._variance_without(set())
        return math.sqrt(top * all_bottom / (bottom * all_top))

    def _variance_without(self, left_out: set[int]) -> tuple[int, int]:
        """(n Σx² - (Σx)²) / (n (n - 1)), as its numerator and denominator."""
        gone = [self.whole[i] for i in left_out]
        n = len(self.whole) - len(gone)
        sum_of_squares = self.sum_of_squares - sum(v * v for v in gone)
        return n * sum_of_squares - (self.sum - sum(gone)) ** 2, n * (n - 1)
