"""Out-of-sample predictions for every k: take a fold out of the tally, predict it, put it back."""

from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress, groupby
from typing import Any

from .._types import Rows, Scaler
from .index import Index, near_together
from .neighbourhood import Neighbourhood
from .scales import CENTRE_AND_SPREAD, Columns, columns_of, picked, rescaled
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
        self.columns, self.point_of = _collapse_in_order(X, scaler if known_scaler else None)
        self.largest_fold = max(map(len, folds))
        # Sharing costs each query a look at its fold's other rows, so it pays for small folds only.
        self.can_share = known_scaler and len(folds) > max(FEW_FOLDS, self.largest_fold)

    @cached_property
    def shared(self) -> SharedIndex:
        """Built where it is used: it takes as long to send to a worker as to build."""
        return SharedIndex(
            self.columns, self.point_of, self.scaler, self.ks[-1] + self.largest_fold
        )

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
        training = [point for i, point in enumerate(self.point_of) if i not in held_out]
        points = rescaled(self.columns, self.scaler, picked(self.columns, training))
        index = Index(points, compress(range(len(points)), rows_at), self.ks[-1])
        return lambda point: index.search(points[point])


def _collapse_in_order(X: Rows, scaler: Scaler | None) -> tuple[Columns, Sequence[int]]:
    """`collapse`, with close points given close numbers: that is the order of prediction."""
    points, point_of = collapse(X)
    columns = columns_of(points)
    order = near_together(rescaled(columns, scaler, columns))
    number = sorted(range(len(order)), key=order.__getitem__)
    return picked(columns, order), array("q", map(number.__getitem__, point_of))
