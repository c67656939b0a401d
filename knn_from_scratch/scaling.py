"""How can columns in different units have an equal say? (Lecture section 6: more x's.)

Measure a column in metres instead of kilometres and its gaps grow a thousandfold, until it alone
decides who is near. So each column is first put on a common scale. A scaler learns that scale from
the training rows, and returns a function that applies it to any row.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

from ._arithmetic import deviations, is_constant, mean, root_sum_of_squares, zero_like
from ._checks import checked_query, checked_rows
from ._types import Learner, Number, Predictor, Rescale, Row, Rows, Scaler

Statistic = Callable[[Sequence[Number]], Number]


def min_max(X: Rows) -> Rescale:
    """By column, (x - min) / (max - min).

    Training rows land in [0, 1]. A new row may land outside, and is not clipped.

    >>> rescale = min_max([[0, 10], [4, 30]])
    >>> rescale([1, 40])
    [0.25, 1.5]
    """
    return _rescaler(X, centre=min, spread=span)


def standardize(X: Rows) -> Rescale:
    """By column, (x - mean) / sd, where sd = √(Σᵢ (xᵢ - mean)² / (n - 1)).

    >>> rescale = standardize([[0], [2], [4]])  # mean 2, sd 2
    >>> rescale([5])
    [1.5]
    """
    return _rescaler(X, centre=mean, spread=standard_deviation)


BY_NAME = {"none": None, "min-max": min_max, "standardize": standardize}


def scaled(learner: Learner, scaler: Scaler) -> Learner:
    """A learner that fits `scaler` to its training rows, then hands them to `learner`, rescaled.

    Its f̂ rescales x in the same way before predicting. With the scaler inside the learner, a row
    that is held out for testing can never leak into the scale.

    >>> def echo(X, y):
    ...     return lambda x: x[0]
    >>> f_hat = scaled(echo, min_max)([[0], [4]], [10, 20])
    >>> f_hat([1])
    0.25
    """

    def scaled_learner(X: Rows, y: Sequence[Any]) -> Predictor:
        X = checked_rows(X)
        rescale = scaler(X)
        f_hat = learner([rescale(x_i) for x_i in X], y)
        return lambda x: f_hat(rescale(x))

    return scaled_learner


def span(column: Sequence[Number]) -> Number:
    """max - min."""
    return max(column) - min(column)


def standard_deviation(column: Sequence[Number]) -> float:
    """√(Σᵢ (xᵢ - mean)² / (n - 1)), with n - 1 as in R."""
    return root_sum_of_squares(deviations(column)) / math.sqrt(len(column) - 1)


def _rescaler(X: Rows, centre: Statistic, spread: Statistic) -> Rescale:
    """By column, (x - centre) / spread."""
    columns = list(zip(*checked_rows(X), strict=True))
    centres = [centre(column) for column in columns]
    spreads = [0 if is_constant(column) else spread(column) for column in columns]

    def rescale(x: Row) -> list[Number]:
        x = checked_query(x, len(columns))
        # A constant column cannot tell one training row from another, so it gets no say.
        return [
            (x_j - centre_j) / spread_j if spread_j else zero_like(x_j)
            for x_j, centre_j, spread_j in zip(x, centres, spreads, strict=True)
        ]

    return rescale
