"""The three rivals, kNN, the line and the plain guess, each on rows that it has not seen."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from .. import fast, metrics
from .._arithmetic import deviations, mean, total
from .._types import Number
from ..ols import DependentColumnError
from ..tables import Column, Dataset, Encoding
from .plan import Split

MOST_LABELS = 500


class NoLineError(ValueError):
    """The line cannot be fitted to these rows."""


def y_of(data: Dataset, labels: Sequence[str]) -> list[Any]:
    """The target's numbers, or each label's place in `labels`: the first place wins a tied vote."""
    if not labels:
        return data.target.values
    places = {label: place for place, label in enumerate(labels)}
    return [places.get(label, -1) for label in data.target.values]


def labels_of(data: Dataset) -> list[str]:
    """The target's labels in order. A numeric target has none."""
    labels = data.target.levels() if data.target.is_text else []
    if len(labels) > MOST_LABELS:
        name = data.target.name
        raise ValueError(f"{name!r} has {len(labels):,} labels, and the limit is {MOST_LABELS}")
    return labels


def error(y: list[Any], y_hat: list[Any], classify: bool) -> float:
    """The error rate for labels, and the RMSE for numbers."""
    return metrics.error_rate(y, y_hat) if classify else metrics.rmse(y, y_hat)


def plain_guess(y: list[Any], classify: bool) -> Any:
    """The best prediction that ignores x: the majority's label, or the mean."""
    return _majority(Counter(y)) if classify else mean(y)


def cv_plain_guess(y: list[Any], folds: Split, classify: bool) -> list[Any]:
    """For each row, the plain guess from the other folds: all of y less the fold's own part.

    >>> cv_plain_guess([10, 20, 60], [[0, 2], [1]], classify=False)
    [20.0, 35.0, 20.0]
    """
    guesses: Sequence[Number]
    if classify:
        counts = Counter(y)
        guesses = [_majority(counts - Counter(y[i] for i in fold)) for fold in folds]
    else:
        centre, gaps = mean(y), deviations(y)  # The gaps add up to zero.
        guesses = [centre - total(gaps[i] for i in fold) / (len(y) - len(fold)) for fold in folds]
    y_hat = y[:]
    for fold, guess in zip(folds, guesses, strict=True):
        for i in fold:
            y_hat[i] = guess
    return y_hat


def cv_line(data: Dataset, splits: list[Split]) -> float:
    """The line's CV RMSE, averaged over the splits."""
    with _line_encoding(data) as encoding:
        X, y = encoding.rows(data.features), data.target.values
        zero_one = [j for j, (_, level) in enumerate(encoding.sources) if level is not None]
        errors = [metrics.rmse(y, fast.cv_ols(X, y, each, droppable=zero_one)) for each in splits]
    return float(mean(errors))


def line_predictions(
    data: Dataset, new: list[Column]
) -> tuple[list[Number], list[tuple[str, Number]]]:
    """Fit the line to `data`: its predictions for the rows of `new`, and its named coefficients."""
    with _line_encoding(data) as encoding:
        f_hat = fast.fit_ols(encoding.rows(data.features), data.target.values)
    named = zip(["intercept", *encoding.names], f_hat.coefficients, strict=True)
    return list(map(f_hat, encoding.rows(new))), list(named)


def knn_predictions(data: Dataset, new: list[Column], k: int, **options: Any) -> list[Any]:
    """Fit kNN to `data`, and predict the rows of `new`: a number, or vote shares by label."""
    encoding = Encoding(data.features)
    learner = partial(fast.fit_probabilities if data.target.is_text else fast.fit_knn, k=k)
    X, queries = encoding.rows(data.features), encoding.rows(new)
    return fast.fit_and_predict(learner, X, data.target.values, queries, **options)


def winner(shares: dict[str, Number], labels: list[str]) -> str:
    """The label with most votes. Of equals, the first in `labels`."""
    return max(labels, key=shares.__getitem__)


def _majority(counts: Counter[int]) -> int:
    return max(sorted(counts), key=counts.__getitem__)


@contextmanager
def _line_encoding(data: Dataset) -> Iterator[Encoding]:
    """Give the line's columns, and use their names to say why a fit failed."""
    encoding = Encoding(data.features, for_line=True)
    if not encoding.names:
        raise NoLineError("The line has nothing to go on: each feature has only one category")
    try:
        yield encoding
    except DependentColumnError as dependent:
        raise NoLineError(
            f"No single line is best: in the training rows, {encoding.names[dependent.column]!r} "
            "is constant or follows from the features before it. Leave it out, or add rows"
        ) from None
