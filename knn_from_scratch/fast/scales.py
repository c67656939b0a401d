"""The chapter's scalers, applied a column at a time instead of checking each row on its own."""

from collections.abc import Sequence
from typing import Any

from .. import scaling
from .._arithmetic import is_constant, mean
from .._checks import checked_rows
from .._types import Rows, Scaler
from .index import Point

CENTRE_AND_SPREAD: dict[Scaler, tuple[scaling.Statistic, scaling.Statistic]] = {
    scaling.min_max: (min, scaling.span),
    scaling.standardize: (mean, scaling.standard_deviation),
}


def rescaled(points: Sequence[Any], scaler: Scaler | None, training: Rows) -> list[Point]:
    """The points as `scaler(training)` rescales them, to the last bit."""
    if scaler is None:
        return list(points)
    if scaler not in CENTRE_AND_SPREAD:
        rescale = scaler([list(row) for row in training])
        return [tuple(map(float, row)) for row in checked_rows([rescale([*x]) for x in points])]
    centre_of, spread_of = CENTRE_AND_SPREAD[scaler]
    columns: list[list[Any]] = []
    for j in range(len(points[0])):
        seen = [row[j] for row in training]
        if is_constant(seen):
            columns.append([0.0] * len(points))
        else:
            centre, spread = centre_of(seen), spread_of(seen)
            columns.append([(point[j] - centre) / spread for point in points])
    return list(zip(*columns, strict=True))
