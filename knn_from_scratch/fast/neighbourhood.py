"""Every k from one search.

List the points nearest first. For any k, `knn.votes` gives a full vote to a leading stretch of that
list, and shares the rest along the stretch that follows: the edge. So running totals along the list
answer every k with a few subtractions.
"""

from collections.abc import Sequence
from itertools import accumulate, compress, count
from math import isclose
from typing import Any

from .._types import Number
from .index import Found

# (k, start, stop, rows, votes): the edge is points[start:stop], whose `rows` rows share `votes`.
Edge = tuple[int, int, int, int, int]


class Neighbourhood:
    """The points near a query, nearest first, and where the edge lies for each k, in rising order.

    >>> found = [(0.0, 0), (2.0, 1), (2.0, 2), (5.0, 3)]
    >>> Neighbourhood(found, rows_at=[1, 1, 1, 1], ks=[1, 2, 3]).edges
    [(1, 0, 1, 1, 1), (2, 1, 3, 2, 1), (3, 1, 3, 2, 2)]
    """

    def __init__(self, found: Found, rows_at: Sequence[int], ks: Sequence[int]) -> None:
        self.points = [point for _, point in found]
        rows_before = [0, *accumulate([rows_at[point] for point in self.points])]
        starts, stops = _stretches_of_ties([distance for distance, _ in found])

        # If the nearest point alone has rows for every k, one answer serves them all.
        self.copies = 1
        if rows_before[1] >= ks[-1]:
            ks, self.copies = ks[:1], len(ks)
        self.edges: list[Edge] = []
        kth = 0
        for k in ks:
            while rows_before[kth + 1] < k:
                kth += 1
            start, stop = starts[kth], stops[kth]
            inside = rows_before[start]
            self.edges.append((k, start, stop, rows_before[stop] - inside, k - inside))
        del self.points[stop:]

    def means(self, totals: list[int], unit: Number = 1) -> list[Any]:
        """For each k, (1/k) Σ vote × y, given the total y at each point in steps of 1 / unit.

        The sum is that of the inside, plus votes / rows of the edge's: a weighted mean of the
        running totals before the edge and after it. Only the last division rounds, so the answer is
        the chapter's to the last bit.
        """
        before = [0, *accumulate(totals)]
        means = [
            before[stop] / (k * unit)
            if votes == rows
            else (before[start] * (rows - votes) + before[stop] * votes) / (k * rows * unit)
            for k, start, stop, rows, votes in self.edges
        ]
        return means * self.copies


def _stretches_of_ties(distances: list[float]) -> tuple[list[int], list[int]]:
    """For each j, distances[starts[j] : stops[j]] are those tied with distances[j].

    Each j needs its own stretch: a may be tied with b, and b with c, though a is not with c.
    """
    n = len(distances)
    starts, stops = list(range(n)), list(range(1, n + 1))
    # isclose is `tied` for floats: its default tolerance is the chapters'.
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
