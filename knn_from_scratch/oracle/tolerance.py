"""How far may rounding carry a right answer? It depends on the input's condition number, κ.

A careful method loses digits in proportion to κ. The textbook shortcuts (one-pass variance,
‖a‖² + ‖b‖² - 2a·b, normal equations in floats) lose them in proportion to κ². An ordinary input
allows for the shortcuts. On a hard one, that would allow anything, so only care is allowed for.
"""

import math
from collections.abc import Sequence
from decimal import Decimal, localcontext
from operator import mul
from typing import NamedTuple

from .. import ols
from .._arithmetic import TIE_TOLERANCE, deviations, is_constant, root_sum_of_squares
from .._types import Number, Rows

HARD = 1e4


class Precision(NamedTuple):
    floor: float  # The relative error allowed on even the easiest input.
    noise: float  # The relative error of a long sum, before κ magnifies it.


DOUBLE = Precision(floor=TIE_TOLERANCE, noise=1e-12)
SINGLE = Precision(floor=1e-5, noise=1e-6)


class Tolerance(NamedTuple):
    """What one request allows."""

    precision: Precision
    cancellation: float  # How many times larger the values are than the differences that matter.
    imbalance: float = 1  # How many times larger one column's scale is than another's.

    @property
    def hard(self) -> bool:
        return max(self.cancellation, self.imbalance) > HARD

    @property
    def relative(self) -> float:
        """The error allowed in an answer of size 1."""
        # Single precision is offered as an excuse, so it must not stretch to cover real faults.
        imbalance = self.imbalance if self.precision is DOUBLE else 1
        growth = self.cancellation if self.hard else max(self.cancellation, imbalance) ** 2
        return self.precision.floor + self.precision.noise * growth

    def of_square(self, square: float, magnitude: float) -> float:
        """The error allowed in ‖a - b‖², given that and the magnitude ‖a‖² + ‖b‖²."""
        shortcut = self.precision is DOUBLE and not self.hard
        exposed = magnitude if shortcut else math.sqrt(square) * math.sqrt(magnitude)
        # Squaring doubles a relative error, and two distances may err in opposite directions.
        return 4 * self.relative * square + self.precision.noise * exposed


def for_columns(X: Rows, precision: Precision, standardized: bool = False) -> Tolerance:
    """The tolerance for distances between the rows of X, or for rescaling them."""
    offsets, sds = [1.0], []
    for column in zip(*X, strict=True):
        if not is_constant(column):
            sds.append(root_sum_of_squares(deviations(column)) / math.sqrt(len(column)))
            offsets.append(max(map(abs, column)) / sds[-1])
        elif standardized and (len(column) == 1 or not is_round(column)):
            offsets.append(2 * HARD)  # Its variance is 0/0, or rounding noise of either sign.
    # Tiny units count as an imbalance too, against the 1 that any absolute threshold assumes.
    return Tolerance(precision, max(offsets), max([1, *sds]) / min(sds, default=1))


def for_line(X: Rows, precision: Precision) -> tuple[Tolerance, list[float]]:
    """The tolerance for least squares, and the length of each column, the ones first.

    κ² is the sum of the variance inflation factors, (XᵀX)ⱼⱼ (XᵀX)⁻¹ⱼⱼ. Taken without centring,
    they grow with offsets as well as with near-dependence.
    """
    with localcontext() as context:
        context.prec = 80
        columns = [[Decimal(value) for value in c] for c in ([1] * len(X), *zip(*X, strict=True))]
        XtX = [[Decimal(sum(map(mul, u, v))) for v in columns] for u in columns]
        each = range(len(columns))
        inverse = ols.solve(XtX, [[Decimal(i == j) for i in each] for j in each], tolerance=0)
        kappa = math.sqrt(sum(XtX[j][j] * inverse[j][j] for j in each))
        lengths = [float(XtX[j][j].sqrt()) for j in each]
    imbalance = max(max(lengths) / min(lengths), for_columns(X, precision).imbalance)
    return Tolerance(precision, kappa, imbalance), lengths


def is_round(values: Sequence[Number]) -> bool:
    """Whether the values have so few binary digits that floats square and add them exactly.

    >>> is_round([3, -2.5]), is_round([0.1])
    (True, False)
    """
    return all(-(2**16) <= value <= 2**16 and value * 16 % 1 == 0 for value in values)
