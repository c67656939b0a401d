"""Every k from one search.

List the points nearest first. For any k, `knn.votes` gives a full vote to a leading stretch of that
list, and shares the rest along the stretch that follows: the edge. So two running totals, of rows
and of their y, answer every k with a few subtractions.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate, compress, count
from math import isclose


class Neighbourhood:
    """The points near a query, nearest first, with the rows at each, for ks in rising order.

    The rows at x = 4, 2, 6, 9, seen from 4, with y = 0, 12, 36, 50:

    >>> near = Neighbourhood([0, 1, 2, 3], [0.0, 2.0, 2.0, 5.0], rows_at=[1, 1, 1, 1], ks=[1, 2, 3])
    >>> near.means([0, 12, 36, 50])
    [0.0, 12.0, 16.0]
    """

    def __init__(
        self, points: list[int], distances: list[float], rows_at: Sequence[int], ks: Sequence[int]
    ) -> None:
        self.points = points
        rows_before = [0, *accumulate(map(rows_at.__getitem__, points))]
        starts, stops = _stretches_of_ties(distances)
        # For each k: the edge is points[start:stop], and its `rows` rows share `votes` votes.
        self.edges = [
            (k, start, stop, rows_before[stop] - rows_before[start], k - rows_before[start])
            for k in ks
            for kth in [bisect_left(rows_before, k) - 1]
            for start, stop in [(starts[kth], stops[kth])]
        ]

    def means(self, totals: Iterable[int], denominator: int = 1) -> list[float]:
        """For each k, the mean y of the k nearest rows, given the total y at each point."""
        before = [0, *accumulate(totals)]
        return [
            before[stop] / (k * denominator)
            if rows == votes
            else (before[start] * (rows - votes) + before[stop] * votes) / (k * rows * denominator)
            for k, start, stop, rows, votes in self.edges
        ]


def _stretches_of_ties(distances: list[float]) -> tuple[list[int], list[int]]:
    """For each j, distances[starts[j] : stops[j]] are those tied with distances[j].

    Each j needs its own stretch: a may be tied with b, and b with c, though a is not with c.
    """
    n = len(distances)
    starts, stops = list(range(n)), list(range(1, n + 1))
    tied_with_next = list(compress(count(), map(isclose, distances, distances[1:])))
    for j in tied_with_next:
        start = starts[j]
        while not isclose(distances[start], distances[j + 1]):
            start += 1
        starts[j + 1] = start
    for j in reversed(tied_with_next):
        stop = stops[j + 1]
        while not isclose(distances[j], distances[stop - 1]):
            stop -= 1
        stops[j] = stop
    return starts, stops
