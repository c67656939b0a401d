"""Equal rows, collapsed into one point that keeps a tally of their targets.

A column such as age in years gives thousands of rows the same x. All are tied, so all have a vote,
and visiting them one by one for each query would take time n². A point is visited once.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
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
        return near.means(map(self.total_at.__getitem__, near.points), self.denominator)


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
        """The label with most votes, for each k."""
        winners = []
        votes: dict[Label, int] = {}  # Of the points inside the edge, which only grow in number.
        leader, counted = None, 0
        for _, start, stop, edge_rows, edge_votes in near.edges:
            for point in near.points[counted:start]:
                for label, rows in self.labels_at[point].items():
                    votes[label] = votes.get(label, 0) + rows
                    if leader is None or (-votes[label], label) < (-votes[leader], leader):
                        leader = label
            counted = start
            # Only a label on the edge can overtake the leader. Times edge_rows, votes stay whole.
            scores = {} if leader is None else {leader: votes[leader] * edge_rows}
            for point in near.points[start:stop]:
                for label, rows in self.labels_at[point].items():
                    inside = votes.get(label, 0) * edge_rows
                    scores[label] = scores.get(label, inside) + rows * edge_votes
            winners.append(max(sorted(scores), key=scores.__getitem__))
        return winners

    def shares(self, near: Neighbourhood) -> dict[Label, Fraction]:
        """The vote share of each label that has one, for a single k."""
        [(k, start, stop, edge_rows, edge_votes)] = near.edges
        scores: dict[Label, int] = {}
        for place, point in enumerate(near.points[:stop]):
            vote = edge_rows if place < start else edge_votes
            for label, rows in self.labels_at[point].items():
                scores[label] = scores.get(label, 0) + rows * vote
        return {label: Fraction(score, k * edge_rows) for label, score in scores.items()}
