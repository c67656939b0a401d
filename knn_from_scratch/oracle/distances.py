"""Exact squared distances, and which of them rounding could confuse."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import chain
from statistics import variance

from .._arithmetic import as_integers, is_constant
from .._types import Row, Rows
from ..scaling import span
from .tolerance import Tolerance, is_round


class Space:
    """Training rows and queries in whole numbers: d² = Σⱼ weightⱼ (aⱼ - bⱼ)² / unit."""

    def __init__(self, X: Rows, queries: Rows, tolerance: Tolerance, scale: str = "none") -> None:
        whole, denominator = as_integers(chain(*X, *queries))
        everything = [whole[at : at + len(X[0])] for at in range(0, len(whole), len(X[0]))]
        self.rows, self.queries = everything[: len(X)], everything[len(X) :]
        self.columns = list(zip(*self.rows, strict=True))
        self.weights, unit = as_integers(_weight(c, scale) for c in zip(*X, strict=True))
        self.unit = unit * denominator**2
        self.tolerance = tolerance
        self.floats_are_exact = scale == "none" and all(map(is_round, [*X, *queries]))

    def __iter__(self) -> Iterator["Distances"]:
        return (Distances(self, x) for x in self.queries)


class Distances:
    """From one query to every training row. `order` lists the rows, nearest first."""

    def __init__(self, space: Space, x: list[int]) -> None:
        self.space, self.x = space, x
        squares, magnitude, self.drowned = [0] * len(space.rows), 0, False
        for weight, column, x_j in zip(space.weights, space.columns, x, strict=True):
            squares = [s + weight * (v - x_j) ** 2 for s, v in zip(squares, column, strict=True)]
            magnitude += weight * (max(map(abs, column)) ** 2 + x_j**2)
            # A new value in a constant column may become anything finite, and drown out the rest.
            self.drowned |= weight == 0 and x_j != column[0]
        self.squares, self.magnitude = squares, magnitude / space.unit
        self.order = sorted(range(len(squares)), key=squares.__getitem__)

    def could_take(self, place: int) -> slice:
        """The part of `order` that is tied, or within rounding of a tie, for a place from 0."""
        if self.drowned:
            return slice(0, len(self.order))
        square = self.squares[self.order[place]]
        allowed = self.space.tolerance.of_square(square / self.space.unit, self.magnitude)
        slack = int(Fraction(allowed) * self.space.unit)
        return slice(
            bisect_left(self.order, square - slack, key=self.squares.__getitem__),
            bisect_right(self.order, square + slack, key=self.squares.__getitem__),
        )

    def inseparable(self, rows: list[int]) -> list[list[int]]:
        """The rows, in groups that no rounding can part: equal rows, or exact mirror images."""
        groups = defaultdict(list)
        for i in rows:
            gaps = [v - x_j for v, x_j in zip(self.space.rows[i], self.x, strict=True)]
            groups[tuple(sorted(map(abs, gaps)) if self.space.floats_are_exact else gaps)].append(i)
        return list(groups.values())


def _weight(column: Row, scale: str) -> Fraction:
    """Dividing a column by its spread divides its squared differences by spread²."""
    if scale == "none":
        return Fraction(1)
    if is_constant(column):
        return Fraction(0)
    exact = [Fraction(value) for value in column]
    return 1 / Fraction(span(exact) ** 2 if scale == "min-max" else variance(exact))
