"""Cross-validating the line without adding up the training rows for each fold.

A fold's XᵀX is that of all the rows less its own. And leave-one-out needs no refit at all: without
row i, the error at row i is eᵢ / (1 - hᵢ), where eᵢ is its residual and hᵢ = xᵢᵀ (XᵀX)⁻¹ xᵢ is its
leverage.
"""

from collections.abc import Collection, Sequence
from operator import sub

from .. import ols
from .._checks import checked_folds
from .._types import Folds, Number, Rows
from .ols import Matrix, Ratios, WholeNumbers, dot, quotient

# 1 / (1 - hᵢ) is infinite if the other rows cannot fix the line. Near that, let the solver judge.
MOST_INFLATION = 1000


def cv_ols(
    X: Rows, y: Sequence[Number], folds: Folds, *, droppable: Collection[int] = ()
) -> list[Number]:
    """`cross_validation.predictions` for `ols.fit`.

    A rare category's 0-1 column can be dependent in one fold though not in all the rows. If its
    index is in `droppable`, that fold's line does without it.

    >>> cv_ols([[0], [1], [2]], [0, 1, 4], folds=[[0], [1], [2]])
    [-2.0, 2.0, 2.0]
    """
    data = WholeNumbers(X, y)
    folds = checked_folds(folds, len(data.y))
    sums = data.sums(range(len(data.y)))
    singles = [fold[0] for fold in folds if len(fold) == 1]
    y_hat = _by_leverage(data, sums, singles)
    refits = [fold for fold in folds if fold[0] not in y_hat]
    for fold in refits:
        training = [list(map(sub, *pair)) for pair in zip(sums, data.sums(fold), strict=True)]
        b, denominator = _line_dropping(data, training, droppable, len(refits))
        for i in fold:
            y_hat[i] = quotient(dot(b, data.row(i)), denominator * data.y_unit, data.exact)
    return [y_hat[i] for i in range(len(data.y))]


def _by_leverage(data: WholeNumbers, sums: Matrix, rows: list[int]) -> dict[int, Number]:
    """The prediction of each of these rows from all the others, where leverage can tell."""
    *XtX, Xty = sums
    size = len(XtX)
    identity = [[int(i == j) for j in range(size)] for i in range(size)] if rows else []
    solutions, one = data.solve(XtX, [Xty, *identity])
    b, *inverse = (solutions[start : start + size] for start in range(0, len(solutions), size))
    y_hat = {}
    for i in rows:
        x = data.row(i)
        h = sum(x_j * dot(line, x) for x_j, line in zip(x, inverse, strict=True) if x_j)
        if (one - h) * MOST_INFLATION > one:
            # yᵢ - eᵢ / (1 - hᵢ) = (ŷᵢ - hᵢyᵢ) / (1 - hᵢ)
            y_hat[i] = quotient(dot(b, x) - h * data.y[i], (one - h) * data.y_unit, data.exact)
    return y_hat


def _line_dropping(
    data: WholeNumbers, sums: Matrix, droppable: Collection[int], times: int
) -> Ratios:
    """Solve, with a slope of 0 for each droppable column that proves dependent."""
    *XtX, Xty = sums
    kept = [j for j in range(len(XtX)) if XtX[j][j] or j - 1 not in droppable]
    while True:
        try:
            left = [[XtX[i][j] for j in kept] for i in kept]
            b, denominator = data.solve(left, [[Xty[j] for j in kept]], times)
        except ols.DependentColumnError as dependent:
            column = kept.pop(dependent.column + 1) - 1
            if column not in droppable:
                raise ols.DependentColumnError(column) from None
        else:
            slopes = dict(zip(kept, b, strict=True))
            return [slopes.get(j, 0) for j in range(len(XtX))], denominator
