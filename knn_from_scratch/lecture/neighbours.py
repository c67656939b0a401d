"""Two things to do with one search for each query: try every k, and try every tie-break."""

from collections.abc import Sequence
from itertools import combinations
from math import fsum

from .. import scaling
from ..fast.index import Index
from ..fast.neighbourhood import Neighbourhood
from ..fast.scales import columns_of, rescaled
from ..fast.tallies import Totals
from .data import Data


class Neighbours:
    """The standardized training rows nearest to each query, for ks in rising order.

    >>> near = Neighbours(Data([[4], [2], [6], [9]], [0, 12, 36, 50]), queries=[[4]], ks=[1, 2])
    >>> near.predictions(), near.voters(k=2), near.tie_breaks(k=2)
    ({1: [0.0], 2: [12.0]}, [[0, 1, 2]], [[6.0, 18.0]])
    """

    def __init__(self, train: Data, queries: list[list[float]], ks: Sequence[int]) -> None:
        self.y, self.ks = train.y, ks
        n = len(train.y)
        self.totals = Totals(list(range(n)), train.y)  # Each row is a point of its own.
        points = rescaled(
            columns_of([*train.X, *queries]), scaling.standardize, columns_of(train.X)
        )
        index = Index(points, range(n), ks[-1])
        self.found = [Neighbourhood(index.search(x), self.totals.rows_at, ks) for x in points[n:]]

    def predictions(self) -> dict[int, list[float]]:
        """For each k, f̂ at each query."""
        by_k = zip(*map(self.totals.predict, self.found), strict=True)
        return dict(zip(self.ks, map(list, by_k), strict=True))

    def voters(self, k: int) -> list[list[int]]:
        """For each query, the rows with a vote: the k nearest, and any tied with the k-th."""
        return [sorted(inside + edge) for inside, edge in self._inside_and_edge(k)]

    def tie_breaks(self, k: int) -> list[list[float]]:
        """For each query, what a program could predict that picks among tied rows."""
        answers = []
        for inside, edge in self._inside_and_edge(k):
            certain = fsum(self.y[i] for i in inside)
            picks = combinations([self.y[i] for i in edge], k - len(inside))
            answers.append(sorted({(certain + fsum(pick)) / k for pick in picks}))
        return answers

    def _inside_and_edge(self, k: int) -> list[tuple[list[int], list[int]]]:
        place = self.ks.index(k)
        return [
            (near.points[:start], near.points[start:stop])
            for near in self.found
            for _, start, stop, _, _ in [near.edges[place]]
        ]
