"""The line again, with the chapter's own solver and three savings.

XᵀX is added up in whole numbers instead of Fractions. A fold's XᵀX is that of all the rows less its
own. And leave-one-out needs no refit at all: without row i, the error at row i is eᵢ / (1 - hᵢ),
where eᵢ is its residual and hᵢ = xᵢᵀ (XᵀX)⁻¹ xᵢ is its leverage.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from operator import mul, sub

from .. import ols
from .._arithmetic import as_integers, has_floats, rounded, wants_fractions
from .._checks import checked_data, checked_folds, checked_query
from .._types import Folds, Number, Row, Rows

Matrix = list[list[int]]
Ratios = tuple[list[int], int]  # Numerators, and their one denominator.

# Fractions grow with each step of elimination. Past this many steps, 60 digits serve instead: a
# column that passes the chapter's test of independence costs fewer than 30 of them.
MOST_EXACT_STEPS = 1000
DIGITS = 60
# 1 / (1 - hᵢ) is infinite if the other rows cannot fix the line. Near that, let the solver judge.
MOST_INFLATION = 1000


def ols_coefficients(X: Rows, y: Sequence[Number]) -> list[Number]:
    """`ols.coefficients`, from whole-number sums.

    >>> ols_coefficients([[0], [1], [2]], [1, 3, 5])
    [1.0, 2.0]
    """
    data = _WholeNumbers(*checked_data(X, y))
    b, denominator = data.coefficients()
    return [_quotient(b_j, denominator, data.exact) for b_j in b]


def fit_ols(X: Rows, y: Sequence[Number]) -> Callable[[Row], Number]:
    """`ols.fit`, from whole-number sums.

    >>> fit_ols([[0], [1], [2]], [1, 3, 5])([10])
    21.0
    """
    data = _WholeNumbers(*checked_data(X, y))
    b, denominator = data.coefficients()
    exact = data.exact

    def f_hat(x: Row) -> Number:
        x = checked_query(x, len(b) - 1)
        whole_x, unit = as_integers([1, *x])
        return _quotient(_dot(b, whole_x), denominator * unit, exact and not has_floats(x))

    return f_hat


def cv_ols(
    X: Rows, y: Sequence[Number], folds: Folds, *, droppable: Collection[int] = ()
) -> list[Number]:
    """`cross_validation.predictions` for `ols.fit`.

    A rare category's 0-1 column can be dependent in one fold though not in all the rows. If its
    index is in `droppable`, that fold's line does without it.

    >>> cv_ols([[0], [1], [2]], [0, 1, 4], folds=[[0], [1], [2]])
    [-2.0, 2.0, 2.0]
    """
    data = _WholeNumbers(*checked_data(X, y))
    folds = checked_folds(folds, len(data.y))
    sums = data.sums(range(len(data.y)))
    singles = [fold[0] for fold in folds if len(fold) == 1]
    y_hat = _by_leverage(data, sums, singles)
    refits = [fold for fold in folds if fold[0] not in y_hat]
    for fold in refits:
        training = [list(map(sub, *pair)) for pair in zip(sums, data.sums(fold), strict=True)]
        b, denominator = _line_dropping(data, training, droppable, len(refits))
        for i in fold:
            y_hat[i] = _quotient(_dot(b, data.row(i)), denominator * data.y_unit, data.exact)
    return [y_hat[i] for i in range(len(data.y))]


class _WholeNumbers:
    """X, after a column of ones, and y, each column multiplied until it has only whole numbers."""

    def __init__(self, X: Rows, y: Sequence[Number]) -> None:
        self.exact, self.has_floats = wants_fractions(*X, y), has_floats(*X)
        columns = [[1] * len(X), *zip(*X, strict=True)]
        self.columns, self.units = zip(*map(as_integers, columns), strict=True)
        self.y, self.y_unit = as_integers(y)

    def row(self, i: int) -> list[int]:
        return [column[i] for column in self.columns]

    def sums(self, rows: Sequence[int]) -> Matrix:
        """XᵀX over these rows, with Xᵀy as one more row."""
        *columns, y = ([column[i] for i in rows] for column in [*self.columns, self.y])
        lower = [[_dot(u, v) for v in columns[: j + 1]] for j, u in enumerate(columns)]
        XtX = [row + [below[j] for below in lower[j + 1 :]] for j, row in enumerate(lower)]
        return [*XtX, [_dot(u, y) for u in columns]]

    def coefficients(self) -> Ratios:
        """The line through all the rows, in the original units."""
        *XtX, Xty = self.sums(range(len(self.y)))
        b, denominator = self.solve(XtX, [Xty])
        return list(map(mul, b, self.units)), denominator * self.y_unit

    def solve(self, XtX: Matrix, right_sides: Matrix, times: int = 1) -> Ratios:
        """The solutions, end to end. `times` is how many such solves the job has."""

        def solve_in(number: Callable[[int], Fraction | Decimal], tolerance: Fraction) -> Ratios:
            left, right = ([list(map(number, row)) for row in m] for m in (XtX, right_sides))
            solutions = ols.solve(left, right, number(tolerance.numerator) / tolerance.denominator)
            return as_integers(value for solution in solutions for value in solution)

        if not self.exact and times * len(XtX) ** 3 > MOST_EXACT_STEPS:
            try:
                with localcontext(Context(prec=DIGITS)):
                    return solve_in(Decimal, ols.FLOAT_TOLERANCE)
            except ols.DependentColumnError:
                if (
                    self.has_floats
                ):  # Otherwise only an exact zero is dependent: Fractions must tell.
                    raise
        return solve_in(Fraction, ols.FLOAT_TOLERANCE if self.has_floats else Fraction(0))


def _by_leverage(data: _WholeNumbers, sums: Matrix, rows: list[int]) -> dict[int, Number]:
    """The prediction of each of these rows from all the others, where leverage can tell."""
    *XtX, Xty = sums
    size = len(XtX)
    identity = [[int(i == j) for j in range(size)] for i in range(size)] if rows else []
    solutions, one = data.solve(XtX, [Xty, *identity])
    b, *inverse = (solutions[start : start + size] for start in range(0, len(solutions), size))
    y_hat = {}
    for i in rows:
        x = data.row(i)
        h = sum(x_j * _dot(line, x) for x_j, line in zip(x, inverse, strict=True) if x_j)
        if (one - h) * MOST_INFLATION > one:
            # yᵢ - eᵢ / (1 - hᵢ) = (ŷᵢ - hᵢyᵢ) / (1 - hᵢ)
            y_hat[i] = _quotient(_dot(b, x) - h * data.y[i], (one - h) * data.y_unit, data.exact)
    return y_hat


def _line_dropping(
    data: _WholeNumbers, sums: Matrix, droppable: Collection[int], times: int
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


def _quotient(top: int, bottom: int, exact: bool) -> Number:
    return Fraction(top, bottom) if exact else rounded(Fraction(top, bottom))


def _dot(u: Iterable[int], v: Iterable[int]) -> int:
    return sum(map(mul, u, v))
