"""Which line fits the data best? (Lecture section 1: the parametric rival to kNN.)

Assume that f(x) = b₀ + b₁x₁ + ... + bₚxₚ. Ordinary least squares takes the b that makes
Σᵢ (yᵢ - f(xᵢ))² least. Put a column of ones before X to carry b₀, set the derivatives to zero, and
what remains is the normal equations:

    XᵀX b = Xᵀy

In floats, forming XᵀX can lose most of the digits. So we work in fractions and round at the end.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from ._arithmetic import has_floats, rounded, wants_fractions
from ._checks import checked_data, checked_query
from ._types import Number, Row, Rows

# A float holds about 16 digits. A column that matches a blend of others to 14 is that blend.
FLOAT_TOLERANCE = Fraction(1, 10**14) ** 2


class DependentColumnError(ValueError):
    """No single line is best: `column` of X, counted from 0, adds nothing to those before it."""

    def __init__(self, column: int) -> None:
        super().__init__(column)
        self.column = column

    def __str__(self) -> str:
        return (
            f"column {self.column} of X is constant or depends linearly on the columns before it, "
            "so no single line is best: leave it out, or add rows"
        )


def coefficients(X: Rows, y: Sequence[Number]) -> list[Number]:
    """[b₀, b₁, ..., bₚ], intercept first: the b that solves XᵀX b = Xᵀy.

    >>> coefficients([[0], [1], [2]], [1, 3, 5])
    [1.0, 2.0]
    """
    X, y = checked_data(X, y)
    b = _least_squares(X, y)
    return list(b) if wants_fractions(*X, y) else [rounded(b_j) for b_j in b]


def fit(X: Rows, y: Sequence[Number]) -> Callable[[Row], Number]:
    """The least-squares line: f̂(x) = b₀ + Σⱼ bⱼxⱼ.

    >>> f_hat = fit([[0], [1], [2]], [1, 3, 5])
    >>> f_hat([10])
    21.0
    """
    X, y = checked_data(X, y)
    intercept, *slopes = _least_squares(X, y)
    exact = wants_fractions(*X, y)

    def f_hat(x: Row) -> Number:
        x = checked_query(x, len(slopes))
        y_hat = intercept + _dot(slopes, x)
        return y_hat if exact and not has_floats(x) else rounded(y_hat)

    return f_hat


def _least_squares(X: Rows, y: Sequence[Number]) -> list[Fraction]:
    columns = [[1] * len(X), *zip(*X, strict=True)]
    XtX = [[_dot(u, v) for v in columns] for u in columns]
    Xty = [_dot(u, y) for u in columns]
    [b] = solve(XtX, [Xty], tolerance=FLOAT_TOLERANCE if has_floats(*X) else 0)
    return b


def _dot(u: Sequence[Number], v: Sequence[Number]) -> Fraction:
    return Fraction(sum(Fraction(u_i) * Fraction(v_i) for u_i, v_i in zip(u, v, strict=True)))


def solve(XtX: list[list[Any]], right_sides: list[list[Any]], tolerance: Any) -> list[list[Any]]:
    """Solve XᵀX b = r for each right side r, by Gauss-Jordan elimination, in any number type.

    >>> solve([[2.0, 2.0], [2.0, 4.0]], [[8.0, 14.0]], tolerance=0)
    [[1.0, 3.0]]
    """
    size = len(XtX)
    rows = [XtX[i] + [r[i] for r in right_sides] for i in range(size)]
    for j in range(size):
        # The steps so far have regressed column j on the columns before it. Its coefficients
        # c stand above the pivot, and the pivot is ‖residual‖². The column is dependent if that
        # is mere rounding beside its ingredients, ‖xⱼ‖² + Σᵢ cᵢ² ‖xᵢ‖².
        pivot = rows[j][j]
        ingredients = XtX[j][j] + sum(rows[i][j] ** 2 * XtX[i][i] for i in range(j))
        if pivot <= tolerance * ingredients:
            raise DependentColumnError(j - 1)  # X itself has no column of ones.
        rows[j] = [value / pivot for value in rows[j]]
        for i in range(size):
            if i != j:
                factor = rows[i][j]
                rows[i] = [u - factor * v for u, v in zip(rows[i], rows[j], strict=True)]
    return [[row[size + r] for row in rows] for r in range(len(right_sides))]
