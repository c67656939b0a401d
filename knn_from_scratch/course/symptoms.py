"""Recognise a known mistake by its answers alone.

A wrong version of a function is most of a right one, so the catalogue stays out of the student's
folder. The folder gets each mistake's answers to the questions below, and a function that gives
the same answers gets that mistake's hint.
"""

import math
from collections.abc import Callable, Mapping
from itertools import groupby
from numbers import Real
from typing import Any


def _learner(X: Any, y: Any) -> Any:
    return lambda x: x[0] + sum(x_i[1] * y_i for x_i, y_i in zip(X, y, strict=True)) / len(y)


def _scaler(X: Any) -> Any:
    widths = [max(column) - min(column) + 1 for column in zip(*X, strict=True)]
    return lambda x: [x_j / width for x_j, width in zip(x, widths, strict=True)]


# No answer here may depend on how ties are broken.
X = [[3.1, 11.0], [9.2, 2.3], [1.4, 7.9], [6.5, 43.0], [4.7, 4.2], [19.8, 9.6], [7.3, 6.4]]
Y = [12.0, 5.5, 31.0, 8.25, 19.0, 2.0, 47.0]
Y_HAT = [10.5, 9.0, 22.0, 8.25, 26.0, 3.0, 30.0]
LABELS = ["b", "a", "c", "a", "b", "c", "c"]
QUERIES = [[5.2, 5.9], [-2.0, 48.5], [13.4, 1.1], X[2]]
FOLDS = [[5, 0, 3], [6, 2], [1, 4]]
TRAINING_SETS = [(X[i:], Y[i:]) for i in range(3)]
TIED = ([[1.0], [3.0], [-3.0], [8.0]], [2.0, 9.0, 9.0, 40.0], 2, [0.0])  # Tied rows have one y.
DIAGONAL = ([[1.0, 0.0], [3.0, 3.0], [0.0, 5.0], [9.0, 9.0]], Y[:4], 2, [0.0, 0.0])

# Every function that a student writes, in the order of the course.
QUESTIONS: dict[str, list[tuple[Any, ...]]] = {
    "distance.euclidean": [([1.5, -2.0, 7.0], [4.0, 3.25, 1.0])],
    "distance.manhattan": [([1.5, -2.0, 7.0], [4.0, 3.25, 1.0])],
    "knn.nearest": [(X, x, 4) for x in QUERIES],
    "knn.fit": [*((X, Y, 3, x) for x in QUERIES), TIED, DIAGONAL],
    "knn.fit_probabilities": [(X, LABELS, 3, x) for x in QUERIES],
    "knn.fit_classifier": [(X, list("babaacc"), k, x) for k in (1, 3) for x in X + QUERIES[:3]],
    "scaling.min_max": [(X, x) for x in QUERIES],
    "scaling.standardize": [(X, x) for x in QUERIES],
    "scaling.scaled": [(_learner, _scaler, X, Y, x) for x in QUERIES],
    "ols.coefficients": [(X, Y)],
    "ols.fit": [(X, Y, x) for x in QUERIES],
    "metrics.mse": [(Y, Y_HAT)],
    "metrics.rmse": [(Y, Y_HAT)],
    "metrics.correlation": [(Y, Y_HAT), (Y, [-y_i for y_i in Y_HAT])],
    "metrics.error_rate": [(LABELS, list("bacabab"))],
    "splitting.train_test": [(41, 30, 1)],
    "splitting.k_fold": [(43, 5, 1)],
    "splitting.leave_one_out": [(5,)],
    "bias_variance.decompose": [(_learner, TRAINING_SETS, QUERIES[0], 190.0)],
    "cross_validation.predictions": [(_learner, X, Y, FOLDS)],
    "cross_validation.cv_rmse": [(_learner, X, Y, FOLDS)],
    "cross_validation.rmse_by_k": [(X, Y, [1, 3], FOLDS, _scaler)],
    "cross_validation.best_k": [({2: 7.5, 5: 6.25, 7: 9.5, 9: 3.5, 12: 4.5},)],
}
CHAPTERS = {
    chapter: [name.partition(".")[2] for name in names]
    for chapter, names in groupby(QUESTIONS, key=lambda name: name.partition(".")[0])
}


def ask(name: str, function: Callable[..., Any], question: tuple[Any, ...]) -> Any:
    """Call a chapter function. If it returns a function, call that too, on the last argument."""
    *first, last = question
    if name == "scaling.scaled":
        return function(*first[:2])(*first[2:])(last)
    if name == "cross_validation.rmse_by_k":
        return function(*first, scaler=last)
    if ".fit" in name or name.startswith("scaling."):
        return function(*first)(last)
    return function(*question)


def symptom(name: str, question: tuple[Any, ...], answer: Any) -> Any:
    """The part of an answer that luck and taste have no say in, as JSON would hold it."""
    if name.startswith("splitting."):
        rows, sizes = [i for part in answer for i in part], [len(part) for part in answer]
        in_order = name == "splitting.train_test"
        return [
            sizes if in_order else sorted(sizes),
            len(set(rows)) < len(rows),
            question[0] in rows,
        ]
    if isinstance(answer, Mapping):
        return [[key, float(answer[key])] for key in sorted(answer) if answer[key]]
    return answer


def alike(a: Any, b: Any) -> bool:
    """Whether two answers are the same but for rounding, and lists for tuples."""
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(alike, a, b))
    if isinstance(a, Real) and isinstance(b, Real):
        return math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-12)
    return bool(a == b)
