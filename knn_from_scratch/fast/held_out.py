"""Out-of-sample predictions for every k, with as few new indexes as the folds allow.

Ten folds can each have a scaler and an index of their own. Leave-one-out cannot: that is n fits to
n rows. But without one row the columns' spreads change by a fraction of a percent. So search one
index of all the rows, that much further than usual, and measure what it finds again on the fold's
own scale. Nothing leaks: the shared scale only decides which rows are worth measuring.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import compress, groupby
from math import dist
from operator import mul
from typing import Any

from .._types import Rows, Scaler
from .index import DISTANCE, Found, Index
from .neighbourhood import Neighbourhood
from .scales import CENTRE_AND_SPREAD, ColumnSummary, rescaled
from .tallies import Tally, collapse

Fold = list[int]
Search = Callable[[int], Found]  # From one point, to those near it.

FEW_FOLDS = 20
MOST_SLACK = 2.0  # A fold that bends the scale more, by taking an outlier away, is fitted afresh.


class HeldOut:
    """All that a worker needs to predict some of the folds."""

    def __init__(
        self,
        X: Rows,
        y: Sequence[Any],
        ks: Sequence[int],
        folds: list[Fold],
        scaler: Scaler | None,
        tally: type[Tally],
    ) -> None:
        self.points, self.point_of = collapse(X)
        self.y, self.ks, self.scaler, self.tally = y, sorted(set(ks)), scaler, tally
        self.shared = None
        # Sharing costs each query a look at its fold's other rows, so it pays for small folds only.
        many_and_small = len(folds) > max(FEW_FOLDS, *map(len, folds))
        if many_and_small and (scaler is None or scaler in CENTRE_AND_SPREAD):
            self.shared = SharedIndex(self, self.ks[-1] + max(map(len, folds)))

    def in_order(self, folds: list[Fold]) -> list[Fold]:
        """Bring together folds with the same points: they leave the same X, so share searches."""
        return sorted(folds, key=self._points_in)

    def predictions(self, folds: Sequence[Fold]) -> Iterator[tuple[int, list[Any]]]:
        """(i, the prediction at each k) for each row i of these folds."""
        tally = self.tally(self.point_of, self.y)
        for _, same_points in groupby(folds, key=self._points_in):
            alike = list(same_points)
            search = None
            kept: dict[int, Neighbourhood] = {}
            for fold in alike:
                tally.count(fold, -1)
                search = search or self._search_without(fold, tally.rows_at)
                point_of = self.point_of.__getitem__
                for point, rows in groupby(sorted(fold, key=point_of), key=point_of):
                    near = kept.get(point) or Neighbourhood(search(point), tally.rows_at, self.ks)
                    if len(alike) > 1:
                        kept[point] = near
                    y_hats = tally.predict(near)
                    for i in rows:
                        yield i, y_hats
                tally.count(fold, +1)

    def _points_in(self, fold: Fold) -> list[int]:
        return sorted(self.point_of[i] for i in fold)

    def _search_without(self, fold: Fold, rows_at: list[int]) -> Search:
        if self.shared and (search := self.shared.search_without(fold, rows_at)):
            return search
        held_out = set(fold)
        training = [
            self.points[point] for i, point in enumerate(self.point_of) if i not in held_out
        ]
        points = rescaled(self.points, self.scaler, training)
        index = Index(points, compress(range(len(points)), rows_at), self.ks[-1])
        return lambda point: index.search(points[point])


class SharedIndex:
    """An index of all the rows, that answers as if a few had never been there."""

    def __init__(self, job: HeldOut, k: int) -> None:
        rows = [job.points[point] for point in job.point_of]
        self.points = rescaled(job.points, job.scaler, rows)
        self.index = Index(self.points, range(len(self.points)), k)
        columns = zip(*rows, strict=True)
        self.summaries = [ColumnSummary(c, job.scaler) for c in columns] if job.scaler else []

    def search_without(self, fold: Fold, rows_at: list[int]) -> Search | None:
        """A search of the points that still have rows, or None if the scale changes too much."""
        left_out = set(fold)
        shrinkages = [summary.shrinkage(left_out) for summary in self.summaries] or [1.0]
        if max(shrinkages) >= MOST_SLACK * min(shrinkages):
            return None
        weights = [1 / shrinkage for shrinkage in shrinkages]
        slack = max(weights) / min(weights)

        def search(point: int) -> Found:
            found = [(d, p) for d, p in self.index.search(self.points[point], slack) if rows_at[p]]
            if slack > 1:
                x = tuple(map(mul, self.points[point], weights))
                found = [(dist(x, tuple(map(mul, self.points[p], weights))), p) for _, p in found]
            return sorted(found, key=DISTANCE)

        return search
