"""Which k should we use? (Lecture section 5: cross-validation.)

One train-test split wastes rows, and its verdict depends on the luck of the draw. So hold out each
fold in turn and predict it from all the others. Every row then has one out-of-sample prediction,
and the k whose predictions miss by least wins.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from . import knn
from ._arithmetic import tied
from ._checks import checked_curve, checked_data, checked_folds, checked_ks, checked_labelled
from ._types import Folds, Learner, Number, Rows, Scaler
from .metrics import rmse
from .scaling import scaled


def predictions(learner: Learner, X: Rows, y: Sequence[Any], folds: Folds) -> list[Any]:
    """ŷᵢ for each row i, in row order, from a model trained on the rows outside i's fold.

    >>> def mean_y(X, y):
    ...     return lambda x: sum(y) / len(y)
    >>> predictions(mean_y, [[1], [2], [3]], [10, 20, 60], folds=[[0, 2], [1]])
    [20.0, 35.0, 20.0]
    """
    X, y = checked_labelled(X, y, "y")
    y_hat = {}
    for fold in checked_folds(folds, len(X)):
        train = sorted(set(range(len(X))) - set(fold))
        f_hat = learner([X[i] for i in train], [y[i] for i in train])
        for i in fold:
            y_hat[i] = f_hat(X[i])
    return [y_hat[i] for i in range(len(X))]


def cv_rmse(learner: Learner, X: Rows, y: Sequence[Number], folds: Folds) -> float:
    """√((1/n) Σ (yᵢ - ŷᵢ)²) over the out-of-sample predictions of all n rows.

    The errors are pooled under one root. The mean of each fold's own RMSE is a different number.

    >>> def mean_y(X, y):
    ...     return lambda x: sum(y) / len(y)
    >>> cv_rmse(mean_y, [[1], [2]], [10, 13], folds=[[0], [1]])
    3.0
    """
    X, y = checked_data(X, y)
    return rmse(y, predictions(learner, X, y, folds))


def rmse_by_k(
    X: Rows, y: Sequence[Number], ks: Iterable[int], folds: Folds, *, scaler: Scaler | None = None
) -> dict[int, float]:
    """The CV curve of kNN, {k: cv_rmse}, with the same folds for every k.

    A scaler, if there is one, is fitted afresh to the training rows of each fold.

    >>> rmse_by_k([[1], [2], [8], [9]], [0, 0, 6, 6], ks=[1, 2], folds=[[0, 2], [1, 3]])
    {1: 0.0, 2: 3.0}
    """
    X, y = checked_data(X, y)
    folds = checked_folds(folds, len(X))
    curve = {}
    for k in checked_ks(ks, folds):
        learner: Learner = partial(knn.fit, k=k)
        if scaler is not None:
            learner = scaled(learner, scaler)
        curve[k] = cv_rmse(learner, X, y, folds)
    return curve


def best_k(curve: Mapping[int, Number]) -> int:
    """The k with the least error. Of equals, the largest, which is the simplest model.

    >>> best_k({1: 5.0, 2: 3.0, 3: 3.0, 4: 4.0})
    3
    """
    curve = checked_curve(curve)
    least = min(curve.values())
    return max(k for k, error in curve.items() if tied(error, least))
