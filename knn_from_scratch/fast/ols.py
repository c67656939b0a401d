"""The line again, with the chapter's own solver, and XᵀX added up in whole numbers."""

from collections.abc import Callable, Iterable, Sequence
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from operator import mul

from .. import ols
from .._arithmetic import as_integers, has_floats, rounded, wants_fractions
from .._checks import checked_data, checked_query
from .._types import Number, Row, Rows

Matrix = list[list[int]]
Ratios = tuple[list[int], int]  # Numerators, and their one denominator.

# Fractions grow with each step of elimination. Past this many steps, 60 digits serve instead: a
# column that passes the chapter's test of independence costs about 30 of them at most.
MOST_EXACT_STEPS = 1000
DIGITS = 60


class Line:
    """An f̂ whose coefficients are b / denominator."""

    def __init__(self, b: list[int], denominator: int, exact: bool) -> None:
        self.b, self.denominator, self.exact = b, denominator, exact

    @property
    def coefficients(self) -> list[Number]:
        """Intercept first."""
        return [quotient(b_j, self.denominator, self.exact) for b_j in self.b]

    def __call__(self, x: Row) -> Number:
        x = checked_query(x, len(self.b) - 1)
        whole_x, unit = as_integers([1, *x])
        exact = self.exact and not has_floats(x)
        return quotient(dot(self.b, whole_x), self.denominator * unit, exact)


def fit_ols(X: Rows, y: Sequence[Number]) -> Line:
    """`ols.fit`, and `ols.coefficients` with it.

    >>> f_hat = fit_ols([[0], [1], [2]], [1, 3, 5])
    >>> f_hat([10]), f_hat.coefficients
    (21.0, [1.0, 2.0])
    """
    data = WholeNumbers(X, y)
    *XtX, Xty = data.sums(range(len(data.y)))
    b, denominator = data.solve(XtX, [Xty])
    return Line(list(map(mul, b, data.units)), denominator * data.y_unit, data.exact)


class WholeNumbers:
    """X, after a column of ones, and y, each column multiplied until it has only whole numbers."""

    def __init__(self, X: Rows, y: Sequence[Number]) -> None:
        X, y = checked_data(X, y)
        self.exact, self.has_floats = wants_fractions(*X, y), has_floats(*X)
        columns = [[1] * len(X), *zip(*X, strict=True)]
        self.columns, self.units = zip(*map(as_integers, columns), strict=True)
        self.y, self.y_unit = as_integers(y)

    def row(self, i: int) -> list[int]:
        """Row i of X, after a 1."""
        return [column[i] for column in self.columns]

    def sums(self, rows: Sequence[int]) -> Matrix:
        """XᵀX over these rows, with Xᵀy as one more row."""
        *columns, y = ([column[i] for i in rows] for column in [*self.columns, self.y])
        lower = [[dot(u, v) for v in columns[: j + 1]] for j, u in enumerate(columns)]
        XtX = [row + [below[j] for below in lower[j + 1 :]] for j, row in enumerate(lower)]
        return [*XtX, [dot(u, y) for u in columns]]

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


def quotient(top: int, bottom: int, exact: bool) -> Number:
    """top / bottom, as a Fraction or as the nearest float."""
    return Fraction(top, bottom) if exact else rounded(Fraction(top, bottom))


def dot(u: Iterable[int], v: Iterable[int]) -> int:
    """Σ uᵢvᵢ."""
    return sum(map(mul, u, v))
