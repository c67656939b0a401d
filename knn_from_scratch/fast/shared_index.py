"""One index for all the folds of leave-one-out.

Ten folds can each have a scaler and an index of their own. Leave-one-out cannot: that is n fits to
n rows. But without one row the columns' spreads change by a fraction of a percent. So search one
index of all the rows, that much further than usual, and measure what it finds again on the fold's
own scale. Nothing leaks: the shared scale only decides which rows are worth measuring.
"""

import math
from collections.abc import Callable, Sequence
from heapq import nlargest, nsmallest
from operator import mul

from .. import scaling
from .._arithmetic import as_integers, is_constant
from .._types import Scaler
from .index import DISTANCE, Found, Index
from .scales import Columns, picked, rescaled

Search = Callable[[int], Found]  # From one point, to those near it.

MOST_SLACK = 2.0  # A fold that bends the scale more, by taking an outlier away, is fitted afresh.


class SharedIndex:
    """An index of all the rows, that answers as if a few had never been there."""

    def __init__(
        self, columns: Columns, point_of: Sequence[int], scaler: Scaler | None, k: int
    ) -> None:
        by_row = picked(columns, point_of)
        self.summaries = [ColumnSummary(column, scaler, k) for column in by_row] if scaler else []
        self.points = rescaled(columns, scaler, by_row)
        self.index = Index(self.points, range(len(self.points)), k)

    def search_without(self, fold: list[int], rows_at: list[int]) -> Search | None:
        """A search of the points that still have rows, or None if the scale changes too much."""
        left_out = set(fold)
        shrinkages = [summary.shrinkage(left_out) for summary in self.summaries] or [1.0]
        if max(shrinkages) >= MOST_SLACK * min(shrinkages):
            return None
        weights = [1 / shrinkage for shrinkage in shrinkages]
        slack = max(weights) / min(weights)
        points = self.points

        def search(point: int) -> Found:
            found = [(d, p) for d, p in self.index.search(points[point], slack) if rows_at[p]]
            if slack > 1:
                x = tuple(map(mul, points[point], weights))
                found = [(math.dist(x, tuple(map(mul, points[p], weights))), p) for _, p in found]
            return sorted(found, key=DISTANCE)

        return search


class ColumnSummary:
    """How a column's spread changes when some rows, fewer than `few`, are left out.

    That needs no pass over the other rows: a range comes from the ends, and an sd from two sums.
    """

    def __init__(self, column: Sequence[float], scaler: Scaler, few: int) -> None:
        self.column, self.scaler, self.constant = column, scaler, is_constant(column)
        self.lowest = nsmallest(few, range(len(column)), key=column.__getitem__)
        self.highest = nlargest(few, range(len(column)), key=column.__getitem__)
        # Exact, because subtracting an outlier's square from a float sum leaves only its rounding.
        whole, self.unit = as_integers(column)
        self.sum, self.sum_of_squares = sum(whole), sum(map(mul, whole, whole))
        self.variance = self._variance_without(set())

    def shrinkage(self, left_out: set[int]) -> float:
        """(The spread without these rows) / (the spread with them), or 0 if it turns constant."""
        if self.constant:
            return 1.0
        low = next(self.column[i] for i in self.lowest if i not in left_out)
        high = next(self.column[i] for i in self.highest if i not in left_out)
        if is_constant([low, high]):
            return 0.0
        if self.scaler is scaling.min_max:
            return (high - low) / (self.column[self.highest[0]] - self.column[self.lowest[0]])
        (top, bottom), (all_top, all_bottom) = self._variance_without(left_out), self.variance
        return math.sqrt(top * all_bottom / (bottom * all_top))

    def _variance_without(self, left_out: set[int]) -> tuple[int, int]:
        """(n Σx² - (Σx)²) / (n (n - 1)), as its numerator and denominator."""
        ratios = (self.column[i].as_integer_ratio() for i in left_out)
        gone = [top * self.unit // bottom for top, bottom in ratios]
        n = len(self.column) - len(gone)
        sum_of_squares = self.sum_of_squares - sum(map(mul, gone, gone))
        return n * sum_of_squares - (self.sum - sum(gone)) ** 2, n * (n - 1)
