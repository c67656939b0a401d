"""The chapter's scalers, applied a column at a time instead of checking each row on its own."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import repeat

from .. import scaling
from .._arithmetic import is_constant, mean
from .._checks import checked_number, checked_rows
from .._types import Rows, Scaler
from .index import Point

Columns = Sequence[Sequence[float]]

CENTRE_AND_SPREAD: dict[Scaler, tuple[scaling.Statistic, scaling.Statistic]] = {
    scaling.min_max: (min, scaling.span),
    scaling.standardize: (mean, scaling.standard_deviation),
}


def columns_of(rows: Rows) -> Columns:
    """The rows as arrays of floats, which take a fifth of the memory."""
    return [array("d", (float(row[j]) for row in rows)) for j in range(len(rows[0]))]


def picked(columns: Columns, rows: Sequence[int]) -> Columns:
    """Only these rows, in this order."""
    return [array("d", map(column.__getitem__, rows)) for column in columns]


def rescaled(columns: Columns, scaler: Scaler | None, training: Columns) -> list[Point]:
    """The rows of `columns` as a scaler fitted to `training` gives them, to the last bit.

    >>> rescaled(columns_of([[1, 40]]), scaling.min_max, columns_of([[0, 10], [4, 30]]))
    [(0.25, 1.5)]
    """
    if scaler is None:
        return list(zip(*columns, strict=True))
    if scaler not in CENTRE_AND_SPREAD:
        rescale = scaler([list(row) for row in zip(*training, strict=True)])
        rows = checked_rows([rescale(list(row)) for row in zip(*columns, strict=True)])
        return [tuple(map(float, row)) for row in rows]
    centre_of, spread_of = CENTRE_AND_SPREAD[scaler]

    def on_scale(column: Sequence[float], seen: Sequence[float]) -> Iterable[float]:
        if is_constant(seen):
            return repeat(0.0, len(column))
        centre, spread = float(centre_of(seen)), float(spread_of(seen))
        for end in min(column), max(column):
            checked_number((end - centre) / spread, "a rescaled value")
        return ((value - centre) / spread for value in column)

    return list(zip(*map(on_scale, columns, training), strict=True))
