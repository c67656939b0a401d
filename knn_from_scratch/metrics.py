"""How good are the predictions? (Lecture sections 2 and 3: accuracy, in and out of sample.)

Each measure compares the true values y with the predictions ŷ. What it means depends on the rows.
On those that the model was trained on, it rewards memory, and the most complex model always wins.
On rows that the model has never seen, it measures prediction.
"""

import math
from collections.abc import Sequence

from ._arithmetic import deviations, is_constant, mean, root_sum_of_squares, square, total
from ._checks import checked_labels, checked_pair, require_paired
from ._types import Label, Number


def mse(y: Sequence[Number], y_hat: Sequence[Number]) -> Number:
    """Mean squared error: (1/n) Σ (yᵢ - ŷᵢ)².

    >>> mse([3, 5], [2, 8])
    5.0
    """
    y, y_hat = checked_pair(y=y, y_hat=y_hat)
    return mean([square(y_i - y_hat_i) for y_i, y_hat_i in zip(y, y_hat, strict=True)])


def rmse(y: Sequence[Number], y_hat: Sequence[Number]) -> float:
    """Root mean squared error: √((1/n) Σ (yᵢ - ŷᵢ)²), the size of a typical miss in y's own units.

    >>> rmse([10, 20], [11, 13])
    5.0
    """
    return math.sqrt(mse(y, y_hat))


def correlation(y: Sequence[Number], y_hat: Sequence[Number]) -> float:
    """Pearson's correlation: Σ uᵢvᵢ / (√(Σ uᵢ²) √(Σ vᵢ²)), with u = y - mean y and v = ŷ - mean ŷ.

    It says whether ŷ rises and falls with y, from -1 to 1, and not whether it is close to y.

    >>> round(correlation([1, 2, 3], [10, 30, 20]), 6)
    0.5
    """
    y, y_hat = checked_pair(y=y, y_hat=y_hat)
    u, v = _unit_deviations(y, "y"), _unit_deviations(y_hat, "y_hat")
    r = float(total(u_i * v_i for u_i, v_i in zip(u, v, strict=True)))
    return max(-1.0, min(r, 1.0))  # Rounding can overshoot by a hair.


def error_rate(y: Sequence[Label], y_hat: Sequence[Label]) -> float:
    """The share of wrong labels: (1/n) × the number of rows with yᵢ ≠ ŷᵢ.

    >>> error_rate(["cat", "dog", "dog", "cat"], ["cat", "cat", "dog", "cat"])
    0.25
    """
    y, y_hat = checked_labels(y, "y"), checked_labels(y_hat, "y_hat")
    require_paired(y=y, y_hat=y_hat)
    return sum(y_i != y_hat_i for y_i, y_hat_i in zip(y, y_hat, strict=True)) / len(y)


def _unit_deviations(values: Sequence[Number], name: str) -> list[Number]:
    """u / √(Σ uᵢ²), where u is each value less the mean."""
    if is_constant(values):
        raise ValueError(f"{name} is constant, so it has no correlation with anything")
    u = deviations(values)
    length = root_sum_of_squares(u)
    return [u_i / length for u_i in u]
