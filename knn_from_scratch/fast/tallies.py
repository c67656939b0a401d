"""Equal rows, collapsed into one point that keeps a tally of their targets.

A column such as age in years gives thousands of rows the same x. All are tied, so all have a vote,
and visiting them one by one for each query would take time n². A point is visited once.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any

from .._types import Label, Rows
from ._numbers import Point, as_integers
from .neighbourhood import Neighbourhood


def collapse(X: Rows) -> tuple[list[Point], list[int]]:
    """The distinct rows of X, and which of them each row is.

    >>> collapse([[7], [5], [7]])
    ([(7.0,), (5.0,)], [0, 1, 0])
    """
    numbers: dict[Point, int] = {}
    point_of = [numbers.setdefault(tuple(map(float, row)), len(numbers)) for row in X]
    return list(numbers), point_of


class Totals:
    """For regression: the number of rows at each point, and the exact total of their y."""

    def __init__(self, point_of: list[int], y: Sequence[Any]) -> None:
        self.point_of = point_of
        self.y, self.denominator = as_integers(y)
        self.rows_at = [0] * (max(point_of) + 1)
        self.total_at = self.rows_at.copy()
        self.count(range(len(y)), +1)

    def count(self, rows: Iterable[int], sign: int) -> None:
        """Put the rows in (+1) or take them out (-1)."""
        for i in rows:
            self.rows_at[self.point_of[i]] += sign
            self.total_at[self.point_of[i]] += sign * self.y[i]

    def predict(self, near: Neighbourhood) -> list[float]:
        """The mean y, for each k."""
        before = [0, *accumulate([self.total_at[point] for point in near.points])]
        unit = self.denominator
        means = [
            before[stop] / (k * unit)
            if rows == votes
            else (before[start] * (rows - votes) + before[stop] * votes) / (k * rows * unit)
            for k, start, stop, rows, votes in near.edges
        ]
        return means * near.copies


class Votes:
    """For classification: the number of rows at each point, and how many have each label."""

    def __init__(self, point_of: list[int], labels: Sequence[Label]) -> None:
        self.point_of, self.labels = point_of, labels
        self.rows_at = [0] * (max(point_of) + 1)
        self.labels_at: list[dict[Label, int]] = [{} for _ in self.rows_at]
        self.count(range(len(labels)), +1)

    def count(self, rows: Iterable[int], sign: int) -> None:
        """Put the rows in (+1) or take them out (-1)."""
        for i in rows:
            point, label = self.point_of[i], self.labels[i]
            self.rows_at[point] += sign
            self.labels_at[point][label] = self.labels_at[point].get(label, 0) + sign

    def predict(self, near: Neighbourhood) -> list[Label]:
        """The label with most votes, for each k; of equals, the one that sorts first."""
        labels, scores = self._scores(near)
        winners = [labels[at_k.index(max(at_k))] for at_k in zip(*scores, strict=True)]
        return winners * near.copies

    def shares(self, near: Neighbourhood) -> dict[Label, Fraction]:
        """The vote share of each label nearby, for a single k."""
        [(k, _, _, rows, _)] = near.edges
        labels, scores = self._scores(near)
        return {c: Fraction(score, k * rows) for c, [score] in zip(labels, scores, strict=True)}

    def _scores(self, near: Neighbourhood) -> tuple[list[Label], list[list[int]]]:
        """The labels nearby, and their votes at each k: regression on a 0-1 column per label."""
        tallies = [self.labels_at[point] for point in near.points]
        labels = sorted(set().union(*tallies))
        return labels, [near.sums([tally.get(c, 0) for tally in tallies]) for c in labels]
