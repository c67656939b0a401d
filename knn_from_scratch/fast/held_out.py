"""Out-of-sample predictions for every k: take a fold out of the tally, predict it, put it back."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress, count, groupby
from typing import Any

from .._types import Rows, Scaler
from .index import Index, near_together
from .neighbourhood import Neighbourhood
from .scales import CENTRE_AND_SPREAD, rescaled
from .shared_index import Search, SharedIndex
from .tallies import Tally, collapse

Fold = list[int]

FEW_FOLDS = 20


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
        self.y, self.ks, self.scaler, self.tally = y, sorted(set(ks)), scaler, tally
        known_scaler = scaler is None or scaler in CENTRE_AND_SPREAD
        points, point_of = collapse(X)
        # Rows are predicted in the order of their points, so give close points close numbers.
        order = near_together(rescaled(points, scaler if known_scaler else None, points))
        number = dict(zip(order, count()))
        self.points, self.point_of = [points[p] for p in order], [number[p] for p in point_of]
        self.largest_fold = max(map(len, folds))
        # Sharing costs each query a look at its fold's other rows, so it pays for small folds only.
        self.can_share = known_scaler and len(folds) > max(FEW_FOLDS, self.largest_fold)

    @cached_property
    def shared(self) -> SharedIndex:
        """Built where it is used: it takes as long to send to a worker as to build."""
        return SharedIndex(self.points, self.point_of, self.scaler, self.ks[-1] + self.largest_fold)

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
        if self.can_share and (search := self.shared.search_without(fold, rows_at)):
            return search
        held_out = set(fold)
        training = [
            self.points[point] for i, point in enumerate(self.point_of) if i not in held_out
        ]
        points = rescaled(self.points, self.scaler, training)
        index = Index(points, compress(range(len(points)), rows_at), self.ks[-1])
        return lambda point: index.search(points[point])
