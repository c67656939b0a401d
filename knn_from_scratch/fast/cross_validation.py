"""CV curves. Each batch of folds adds up its own errors, here or on any `Executor`.

The batches are the same either way, and so are the results, to the last bit. `progress(done,
total)`, if given, is called as each batch ends.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain, islice
from operator import mul, ne, sub
from typing import Any

from .. import cross_validation, knn, metrics, scaling
from .._arithmetic import LARGEST_ERROR, has_fractions, square, total
from .._checks import checked_data, checked_folds, checked_ks, checked_labelled
from .._types import Folds, Label, Learner, Number, Rows, Scaler
from ._jobs import Executor, Progress, in_batches
from .held_out import Fold, HeldOut
from .tallies import Totals, Votes

Loss = Callable[[Sequence[Any], Sequence[Any]], Number]  # Summed over rows, from y and ŷ.

BLOCK = 256  # Rows whose predictions are held at once: n rows × 100 k would fill the memory.


def rmse_by_k(
    X: Rows,
    y: Sequence[Number],
    ks: Iterable[int],
    folds: Folds,
    *,
    scaler: Scaler | None = None,
    executor: Executor = None,
    progress: Progress = None,
) -> dict[int, float]:
    """`cross_validation.rmse_by_k`, from one search for each row.

    >>> rmse_by_k([[1], [2], [8], [9]], [0, 0, 6, 6], ks=[1, 2], folds=[[0, 2], [1, 3]])
    {1: 0.0, 2: 3.0}
    """
    X, y = checked_data(X, y)
    folds = checked_folds(folds, len(X))
    ks = checked_ks(ks, folds)
    if has_fractions(*X, y):
        return cross_validation.rmse_by_k(X, y, ks, folds, scaler=scaler)
    job = HeldOut(X, y, ks, folds, scaler, Totals)
    mse = _mean_losses(job, folds, _squared_error, executor, progress)
    return {k: math.sqrt(mse[k]) for k in ks}


def error_rate_by_k(
    X: Rows,
    labels: Sequence[Label],
    ks: Iterable[int],
    folds: Folds,
    *,
    scaler: Scaler | None = None,
    executor: Executor = None,
    progress: Progress = None,
) -> dict[int, float]:
    """{k: the share of rows that `knn.fit_classifier` gets wrong out of sample}.

    >>> error_rate_by_k([[1], [2], [3], [9]], ["a", "a", "a", "b"], [1], [[0, 2], [1, 3]])
    {1: 0.25}
    """
    X, labels = checked_labelled(X, labels)
    folds = checked_folds(folds, len(X))
    ks = checked_ks(ks, folds)
    if has_fractions(*X):
        return {
            k: metrics.error_rate(labels, cv_labels(X, labels, k, folds, scaler=scaler)) for k in ks
        }
    job = HeldOut(X, labels, ks, folds, scaler, Votes)
    error_rate = _mean_losses(job, folds, _wrong_labels, executor, progress)
    return {k: error_rate[k] for k in ks}


def cv_labels(
    X: Rows,
    labels: Sequence[Label],
    k: int,
    folds: Folds,
    *,
    scaler: Scaler | None = None,
    executor: Executor = None,
    progress: Progress = None,
) -> list[Label]:
    """`cross_validation.predictions` for `knn.fit_classifier`.

    >>> cv_labels([[1], [2], [3], [9]], ["a", "a", "a", "b"], 1, [[0, 2], [1, 3]])
    ['a', 'a', 'a', 'a']
    """
    X, labels = checked_labelled(X, labels)
    folds = checked_folds(folds, len(X))
    [k] = checked_ks([k], folds)
    if has_fractions(*X):
        learner: Learner = partial(knn.fit_classifier, k=k)
        learner = scaling.scaled(learner, scaler) if scaler else learner
        return cross_validation.predictions(learner, X, labels, folds)
    job = HeldOut(X, labels, [k], folds, scaler, Votes)
    batches = in_batches(partial(_listed, job), job.in_order(folds), executor, progress)
    return [label for _, [label] in sorted(chain.from_iterable(batches))]


def _mean_losses(
    job: HeldOut, folds: list[Fold], loss: Loss, executor: Executor, progress: Progress
) -> dict[int, float]:
    batches = in_batches(partial(_losses, job, loss), job.in_order(folds), executor, progress)
    by_k = zip(job.ks, zip(*batches, strict=True), strict=True)
    return {k: float(total(losses)) / len(job.y) for k, losses in by_k}


def _losses(job: HeldOut, loss: Loss, folds: Sequence[Fold]) -> list[Number]:
    """For each k, the loss over the rows of these folds."""
    predictions = job.predictions(folds)
    losses: list[Number] = [0.0] * len(job.ks)
    while block := list(islice(predictions, BLOCK)):
        y = tuple(job.y[i] for i, _ in block)
        y_hat_by_k = zip(*(y_hats for _, y_hats in block), strict=True)
        losses = [so_far + loss(y, y_hat) for so_far, y_hat in zip(losses, y_hat_by_k, strict=True)]
    return losses


def _listed(job: HeldOut, folds: Sequence[Fold]) -> list[tuple[int, list[Any]]]:
    return list(job.predictions(folds))


def _squared_error(y: Sequence[float], y_hat: Sequence[float]) -> Number:
    errors = list(map(sub, y, y_hat))
    squares = sum(map(mul, errors, errors))  # Unlike a loop in Python, map and sum run in C.
    return squares if squares < LARGEST_ERROR**2 else total(map(square, errors))


def _wrong_labels(y: Sequence[Label], y_hat: Sequence[Label]) -> int:
    return sum(map(ne, y, y_hat))
