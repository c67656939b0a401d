"""Equal rows, collapsed into one point that keeps a tally of their targets.

A column such as age in years gives thousands of rows the same x. All are tied, so all have a vote,
and visiting them one by one for each query would take time n². A point is visited once.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from .._arithmetic import as_integers
from .._types import Label, Rows
from .index import Point
from .neighbourhood import Neighbourhood


def collapse(X: Rows) -> tuple[list[Point], list[int]]:
    """The distinct rows of X, and which of them each row is.

    >>> collapse([[7], [5], [7]])
    ([(7.0,), (5.0,)], [0, 1, 0])
    """
    numbers: dict[Point, int] = {}
    point_of = [numbers.setdefault(tuple(map(float, row)), len(numbers)) for row in X]
    return list(numbers), point_of


class Tally(ABC):
    """The number of rows at each point, and what a prediction needs to know about their y."""

    def __init__(self, point_of: Sequence[int], y: Sequence[Any]) -> None:
        self.point_of, self.y = point_of, y
        self.rows_at = [0] * (max(point_of) + 1)

    @abstractmethod
    def count(self, rows: Iterable[int], sign: int) -> None:
        """Put the rows in (+1) or take them out (-1)."""

    @abstractmethod
    def predict(self, near: Neighbourhood) -> list[Any]:
        """One prediction for each k."""


class Totals(Tally):
    """Regression: the exact total y at each point gives the mean y."""

    def __init__(self, point_of: Sequence[int], y: Sequence[Any]) -> None:
        whole_y, self.unit = as_integers(y)
        super().__init__(point_of, whole_y)
        self.total_at = self.rows_at.copy()
        self.count(range(len(y)), +1)

    def count(self, rows: Iterable[int], sign: int) -> None:
        for i in rows:
            self.rows_at[self.point_of[i]] += sign
            self.total_at[self.point_of[i]] += sign * self.y[i]

    def predict(self, near: Neighbourhood) -> list[float]:
        return near.means([self.total_at[point] for point in near.points], self.unit)


class Votes(Tally):
    """Classification: regression on a 0-1 column for each label nearby, and the largest wins."""

    def __init__(self, point_of: Sequence[int], y: Sequence[Label]) -> None:
        super().__init__(point_of, y)
        self.labels_at: list[dict[Label, int]] = [{} for _ in self.rows_at]
        self.count(range(len(y)), +1)

    def count(self, rows: Iterable[int], sign: int) -> None:
        for i in rows:
            point, label = self.point_of[i], self.y[i]
            self.rows_at[point] += sign
            self.labels_at[point][label] = self.labels_at[point].get(label, 0) + sign

    def predict(self, near: Neighbourhood) -> list[Any]:
        labels, columns = self.zero_one_columns(near)
        # Rounding keeps equal shares equal, and unequal ones differ by 1 / (k × rows) at least.
        shares_by_k = zip(*map(near.means, columns), strict=True)
        return [labels[shares.index(max(shares))] for shares in shares_by_k]

    def zero_one_columns(self, near: Neighbourhood) -> tuple[list[Label], list[list[int]]]:
        """The labels nearby, sorted, and for each the number of its rows at each point."""
        tallies = [self.labels_at[point] for point in near.points]
        labels = sorted(set().union(*tallies))
        return labels, [[tally.get(label, 0) for tally in tallies] for label in labels]


class Shares(Votes):
    """Probabilities: every label's exact share of the votes, for a single k."""

    @cached_property
    def no_votes(self) -> dict[Label, Fraction]:
        return dict.fromkeys(sorted(set(self.y)), Fraction(0))

    def predict(self, near: Neighbourhood) -> list[dict[Label, Fraction]]:
        shares = self.no_votes.copy()
        for label, column in zip(*self.zero_one_columns(near), strict=True):
            [shares[label]] = near.means(column, unit=Fraction(1))
        return [shares]
