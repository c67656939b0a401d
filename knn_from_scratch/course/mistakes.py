"""The catalogue of known mistakes, each with the hint that names it.

>>> hint_for("distance.euclidean", ([0, 0], [3, 4]), 25)
'This is the sum of the squares: take its root.'

Arguments are the chapter function's own, in order. Where that returns a function, the query comes
last: `("knn.fit", (X, y, k, x), prediction)` or `("scaling.min_max", (X, x), row)`. kNN's pooled
error is `("cross_validation.rmse_by_k", (X, y, [k], folds, scaler), {k: rmse})`, where `scaler`
is a function of the scaling chapter, or None.

Ask only about an answer that is known to be wrong, and on a few dozen rows at most: the mistakes
are replayed by the plain chapters. On two or three rows, different mistakes often agree.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from math import ceil, hypot, sqrt
from statistics import covariance, fmean, median, pstdev, pvariance, stdev, variance
from typing import Any

from .. import knn, ols
from ..bias_variance import decompose
from ..cross_validation import cv_rmse, predictions, rmse_by_k
from ..distance import euclidean, manhattan
from ..metrics import correlation, error_rate, mse, rmse
from ..scaling import min_max, scaled, span
from .symptoms import alike, symptom

Way = Callable[..., Any]  # One way to go wrong: from the arguments to the wrong answer.


def hint_for(function: str, arguments: Sequence[Any], answer: Any) -> str | None:
    """The hint of the first known mistake that gives this answer, if any does."""
    question = tuple(arguments)
    for hint, way in ways_to_go_wrong(function):
        # A mistake may give no answer here, and the answer received may have any shape.
        with suppress(ArithmeticError, LookupError, TypeError, ValueError):
            known = symptom(function, question, way(*question))
            if alike(symptom(function, question, answer), known):
                return hint
    return None


def ways_to_go_wrong(function: str) -> list[tuple[str, Way]]:
    """(hint, way) for each known wrong answer of a chapter function."""
    return [
        (hint, way)
        for hint, ways in WRONG_ANSWERS.get(function, {}).items()
        for way in (ways if isinstance(ways, list) else [ways])
    ]


def _ranked(X: Any, x: Any) -> list[int]:
    return knn.nearest(X, x, len(X))


def _pick(values: Any, rows: Any) -> list[Any]:
    return [values[i] for i in rows]


def _weighted_by_nearness(X: Any, y: Any, k: int, x: Any) -> float:
    weights = {i: 1 / (euclidean(X[i], x) + 1e-12) for i in knn.nearest(X, x, k)}
    return float(sum(weight * y[i] for i, weight in weights.items())) / sum(weights.values())


def _by_column(centre: Way, spread: Way) -> Way:
    return lambda X, x: [
        (x_j - centre(column)) / spread(column) for x_j, *column in zip(x, *X, strict=True)
    ]


def _by_table(centre: Way, spread: Way) -> Way:
    return lambda X, x: _by_column(centre, spread)([[v] * len(x) for row in X for v in row], x)


def _by_row(centre: Way, spread: Way) -> Way:
    return lambda X, x: [(x_j - centre(x)) / spread(x) for x_j in x]


def _through_origin(X: Any, y: Any) -> list[Any]:
    # With every row mirrored in the origin, the best line passes through it.
    return ols.coefficients([*X, *([-v for v in row] for row in X)], [*y, *(-v for v in y)])


def _one_column_at_a_time(X: Any, y: Any) -> list[float]:
    columns = list(zip(*X, strict=True))
    slopes = [covariance(column, y) / variance(column) for column in columns]
    return [fmean(y) - sum(b * fmean(c) for b, c in zip(slopes, columns, strict=True)), *slopes]


def _blocks(n: int, size: int) -> list[range]:
    return [range(n)[start : start + size] for start in range(0, n, size)]


def _bias_and_variance(change: Way) -> Way:
    """`change` takes the right bias² and variance, and the number of training sets."""
    return lambda learner, sets, x, f_x: change(*decompose(learner, sets, x, f_x), len(sets))


def _in_sample(learner: Any, X: Any, y: Any, folds: Any) -> list[Any]:
    return list(map(learner(X, y), X))


def _in_sample_rmse(learner: Any, X: Any, y: Any, folds: Any) -> float:
    return rmse(y, _in_sample(learner, X, y, folds))


def _fold_errors(metric: Way, learner: Any, X: Any, y: Any, folds: Any) -> list[float]:
    y_hat = predictions(learner, X, y, folds)
    return [metric(_pick(y, fold), _pick(y_hat, fold)) for fold in folds]


def _for_each_k(way: Way) -> Way:
    def curve(X: Any, y: Any, ks: Any, folds: Any, scaler: Any) -> dict[int, Any]:
        learners = {k: partial(knn.fit, k=k) for k in ks}
        return {
            k: way(scaled(f, scaler) if scaler else f, X, y, folds) for k, f in learners.items()
        }

    return curve


_POOLING: dict[str, Way] = {
    "This is the mean of the folds' RMSEs; pool the squared errors.": (
        lambda *data: fmean(_fold_errors(rmse, *data))
    ),
    "Each fold has an equal say here, whatever its size; pool the squared errors of all rows.": (
        lambda *data: sqrt(fmean(_fold_errors(mse, *data)))
    ),
    "This is the pooled MSE: take its root.": lambda *data: cv_rmse(*data) ** 2,
    "This is the last fold's error alone.": lambda *data: _fold_errors(rmse, *data)[-1],
    "This is the in-sample error: the held-out rows were trained on.": _in_sample_rmse,
}

WRONG_ANSWERS: dict[str, dict[str, Way | list[Way]]] = {
    "distance.euclidean": {
        "This is the sum of the squares: take its root.": lambda a, b: euclidean(a, b) ** 2,
        "This is the Manhattan distance: square, add up, and only then take the root.": manhattan,
        "The last column is left out.": lambda a, b: euclidean(a[:-1], b[:-1]),
        "The squares are averaged: add them up.": rmse,
    },
    "distance.manhattan": {
        "Gaps of opposite signs cancel: take the absolute value of each one.": [
            lambda a, b: sum(a) - sum(b),
            lambda a, b: abs(sum(a) - sum(b)),
        ],
        "The gaps are averaged: add them up.": lambda a, b: manhattan(a, b) / len(a),
    },
    "knn.nearest": {
        "These are the farthest rows.": lambda X, x, k: _ranked(X, x)[::-1][:k],
        "The nearest row is skipped.": lambda X, x, k: _ranked(X, x)[1 : k + 1],
        "These are the right rows in the wrong order: list the nearest first.": [
            lambda X, x, k: sorted(knn.nearest(X, x, k)),
            lambda X, x, k: knn.nearest(X, x, k)[::-1],
        ],
        "Row indices count from 0, not 1.": lambda X, x, k: [i + 1 for i in _ranked(X, x)[:k]],
        "These are the rows: return their indices.": lambda X, x, k: _pick(X, _ranked(X, x)[:k]),
        "The number of rows is off by one: return exactly k.": [
            lambda X, x, k: _ranked(X, x)[: k + 1],
            lambda X, x, k: _ranked(X, x)[: k - 1],
        ],
        "These are nearest by Manhattan distance.": partial(knn.nearest, distance=manhattan),
    },
    "knn.fit": {
        "This is the neighbours' sum: divide by k.": lambda X, y, k, x: k * knn.fit(X, y, k)(x),
        "The sum is divided by n, not by k.": lambda X, y, k, x: knn.fit(X, y, k)(x) * k / len(y),
        "The number of neighbours is off by one.": [
            lambda X, y, k, x: knn.fit(X, y, k + 1)(x),
            lambda X, y, k, x: knn.fit(X, y, k - 1)(x),
        ],
        "This is the nearest row's y: k is ignored.": lambda X, y, k, x: knn.fit(X, y, 1)(x),
        "This is the neighbours' median, not their mean.": (
            lambda X, y, k, x: median(_pick(y, _ranked(X, x)[:k]))
        ),
        "The nearest row is skipped.": lambda X, y, k, x: fmean(_pick(y, _ranked(X, x)[1 : k + 1])),
        "Every row tied for the k-th place has a full vote here: there are only k votes.": (
            lambda X, y, k, x: fmean(_pick(y, knn.votes([euclidean(x_i, x) for x_i in X], k)))
        ),
        "Nearer rows weigh more here: each of the k nearest has one vote.": _weighted_by_nearness,
        "These neighbours are nearest by Manhattan distance.": (
            lambda X, y, k, x: knn.fit(X, y, k, distance=manhattan)(x)
        ),
    },
    "knn.fit_probabilities": {
        "These are counts of votes: divide by k.": (
            lambda X, y, k, x: Counter(_pick(y, _ranked(X, x)[:k]))
        ),
        "All rows vote here, not only the k nearest.": (
            lambda X, y, k, x: knn.fit_probabilities(X, y, len(X))(x)
        ),
    },
    "knn.fit_classifier": {
        "This is the nearest row's label: k is ignored.": lambda X, y, k, x: y[_ranked(X, x)[0]],
        "This is the neighbours' label that sorts last, not the one with most votes.": (
            lambda X, y, k, x: max(_pick(y, _ranked(X, x)[:k]))
        ),
        "All rows vote here, not only the k nearest.": lambda X, y, k, x: max(y, key=y.count),
    },
    "scaling.min_max": {
        "A new row may land outside [0, 1]: do not clip it, or count it in the min and max.": (
            lambda X, x: [min(max(z, 0), 1) for z in min_max(X)(x)]
        ),
        "This divides by max, not by max - min.": _by_column(min, max),
        "The min is not subtracted.": _by_column(lambda column: 0, span),
        "One min and max serve the whole table: take them by column.": _by_table(min, span),
        "The min and max are taken along the row: take them by column of X.": _by_row(min, span),
    },
    "scaling.standardize": {  # Each comes with n - 1 and with n.
        "This divides by the variance: the sd is its root.": [
            _by_column(fmean, spread) for spread in (variance, pvariance)
        ],
        "The mean is not subtracted.": [_by_column(lambda c: 0, sd) for sd in (stdev, pstdev)],
        "One mean and sd serve the whole table: take them by column.": [
            _by_table(fmean, sd) for sd in (stdev, pstdev)
        ],
        "The sd's sum of squares is never divided by n - 1.": (
            _by_column(fmean, lambda column: pstdev(column) * sqrt(len(column)))
        ),
    },
    "scaling.scaled": {
        "The query is not rescaled, though the training rows are.": (
            lambda learner, scaler, X, y, x: learner(list(map(scaler(X), X)), y)(x)
        ),
        "The training rows are not rescaled, though the query is.": (
            lambda learner, scaler, X, y, x: learner(X, y)(scaler(X)(x))
        ),
    },
    "ols.coefficients": {
        "The intercept comes last here: put it first.": (
            lambda X, y: ols.coefficients(X, y)[1:] + ols.coefficients(X, y)[:1]
        ),
        "This line has no intercept: put a column of ones before X.": [
            _through_origin,
            lambda X, y: _through_origin(X, y)[1:],
        ],
        "Each slope is fitted alone: solve for them together.": _one_column_at_a_time,
    },
    "ols.fit": {
        "The intercept is left out of the prediction.": (
            lambda X, y, x: ols.fit(X, y)(x) - ols.coefficients(X, y)[0]
        ),
    },
    "metrics.mse": {
        "This is the sum of the squares: divide by n.": lambda y, y_hat: mse(y, y_hat) * len(y),
        "This divides by n - 1, not by n.": lambda y, y_hat: mse(y, y_hat) / (1 - 1 / len(y)),
        "The errors are not squared.": lambda y, y_hat: manhattan(y, y_hat) / len(y),
    },
    "metrics.rmse": {
        "This is the MSE: take its root.": mse,
        "The sum of the squares is never divided by n.": euclidean,
        "Divide by n before taking the root.": lambda y, y_hat: euclidean(y, y_hat) / len(y),
        "This divides by n - 1, not by n.": lambda y, y_hat: euclidean(y, y_hat) / sqrt(len(y) - 1),
        "This is the mean absolute error.": lambda y, y_hat: manhattan(y, y_hat) / len(y),
    },
    "metrics.correlation": {
        "This is the correlation's square.": lambda y, y_hat: correlation(y, y_hat) ** 2,
        "The means are not subtracted.": lambda y, y_hat: (
            sum(u * v for u, v in zip(y, y_hat, strict=True)) / hypot(*y) / hypot(*y_hat)
        ),
        "The top and the bottom disagree: one divides by n, the other by n - 1.": [
            lambda y, y_hat: correlation(y, y_hat) * (1 - 1 / len(y)),
            lambda y, y_hat: correlation(y, y_hat) / (1 - 1 / len(y)),
        ],
    },
    "metrics.error_rate": {
        "This is the share of right labels.": lambda y, y_hat: 1 - error_rate(y, y_hat),
        "This is a count: divide by n.": lambda y, y_hat: error_rate(y, y_hat) * len(y),
    },
    "splitting.train_test": {
        "The test rows come first here: return (train, test).": (
            lambda n, n_train, seed: (range(n_train, n), range(n_train))
        ),
        "A row is lost between the two parts.": (
            lambda n, n_train, seed: (range(n_train), range(n_train + 1, n))
        ),
    },
    "splitting.k_fold": {
        "The n % n_folds rows that are left over are dropped.": (
            lambda n, n_folds, seed: _blocks(n, n // n_folds)[:n_folds]
        ),
        "One fold takes up all the slack: sizes may differ by one at most.": [
            lambda n, n_folds, seed: _blocks(n, ceil(n / n_folds)),
            lambda n, n_folds, seed: [
                *_blocks(n, n // n_folds)[: n_folds - 1],
                range(n // n_folds * (n_folds - 1), n),
            ],
        ],
        "Row indices count from 0, not 1.": (
            lambda n, n_folds, seed: [range(f + 1, n + 1, n_folds) for f in range(n_folds)]
        ),
    },
    "splitting.leave_one_out": {
        "The last row is never held out.": lambda n: _blocks(n - 1, 1),
        "These are the training rows: list the held-out ones.": (
            lambda n: [set(range(n)) - {i} for i in range(n)]
        ),
    },
    "bias_variance.decompose": {
        "The variance divides by m - 1, not by the number of training sets m.": (
            _bias_and_variance(lambda b2, v, m: (b2, v * m / (m - 1)))
        ),
        "The bias is not squared.": [
            _bias_and_variance(lambda b2, v, m: (sqrt(b2), v)),
            _bias_and_variance(lambda b2, v, m: (-sqrt(b2), v)),
        ],
        "The variance is measured about f(x), not about the mean prediction.": (
            _bias_and_variance(lambda b2, v, m: (b2, b2 + v))
        ),
        "The two are swapped: bias² comes first.": _bias_and_variance(lambda b2, v, m: (v, b2)),
    },
    "cross_validation.predictions": {
        "These are in fold order: put each prediction at its row's index.": (
            lambda *data: _pick(predictions(*data), [i for fold in data[-1] for i in fold])
        ),
        "These are in-sample predictions: the held-out rows were trained on.": _in_sample,
    },
    "cross_validation.cv_rmse": {**_POOLING},
    "cross_validation.rmse_by_k": {
        "The scaler is ignored.": lambda X, y, ks, folds, scaler: rmse_by_k(X, y, ks, folds),
        "The scaler has seen the held-out rows: fit it to each fold's training rows.": (
            lambda X, y, ks, folds, scaler: rmse_by_k(list(map(scaler(X), X)), y, ks, folds)
        ),
        **{hint: _for_each_k(way) for hint, way in _POOLING.items()},
        "Every k has the last k's error: a lambda made in a loop sees the loop's last value.": (
            lambda X, y, ks, folds, scaler: dict.fromkeys(
                ks, rmse_by_k(X, y, ks, folds, scaler=scaler)[ks[-1]]
            )
        ),
    },
    "cross_validation.best_k": {
        "This is the k with the most error.": lambda curve: max(curve, key=curve.get),
        "This is the least error: return its k.": lambda curve: min(curve.values()),
        "This is the smallest k: compare the errors, not the keys.": min,
    },
}

# Mistakes that no single answer shows. Each is known by the first law that it breaks.
BROKEN_LAWS = {
    "test_inputs_are_left_unchanged": (
        "sort, insert, pop and x[j] = ... change the caller's own list: build a new one."
    ),
    "test_the_caller_may_say_what_near_means": "The `distance` argument is not used or passed on.",
    "test_a_model_can_be_asked_again": (
        "Something is used up or kept between calls: a zip, a generator, a global or a default."
    ),
    "test_a_constant_column_stays_finite": "A constant column has no spread to divide by.",
    "test_the_same_seed_gives_the_same_split": (
        "The shuffle must depend on the seed alone, and 0 is a seed like any other."
    ),
    "test_rows_are_shuffled": "Files are often sorted: shuffle the rows before dividing them.",
    "test_the_seed_decides_who_goes_together": "The seed is ignored, or moves only some rows.",
}
