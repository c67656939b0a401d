"""The kNN learners again: build the index once in `fit`, and search it for each prediction."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain
from typing import Any

from .. import knn, scaling
from .._checks import checked_data, checked_k, checked_labelled, checked_query, checked_rows
from .._types import Distance, Label, Learner, Number, Row, Rows, Scaler
from ..distance import euclidean
from ._jobs import Executor, Progress, in_batches
from ._numbers import has_fractions
from .index import Index
from .neighbourhood import Neighbourhood
from .scales import rescaled
from .tallies import Totals, Votes, collapse


def fit_knn(
    X: Rows, y: Sequence[Number], k: int, *, distance: Distance = euclidean
) -> Callable[[Row], Number]:
    """`knn.fit`, with an index.

    >>> fit_knn([[1], [2], [9]], [10, 20, 90], k=2)([3])
    15.0
    """
    X, y = checked_data(X, y)
    if distance is not euclidean or has_fractions(*X, y):
        return knn.fit(X, y, k, distance=distance)
    totals, near = _indexed(X, y, k, Totals)
    return lambda x: totals.predict(near(x))[0]


def fit_probabilities(
    X: Rows, labels: Sequence[Label], k: int, *, distance: Distance = euclidean
) -> Callable[[Row], dict[Label, Fraction]]:
    """`knn.fit_probabilities`, with an index.

    >>> fit_probabilities([[1], [2], [9]], ["cat", "cat", "dog"], k=2)([3])
    {'cat': Fraction(1, 1), 'dog': Fraction(0, 1)}
    """
    X, labels = checked_labelled(X, labels, "labels")
    if distance is not euclidean or has_fractions(*X):
        return knn.fit_probabilities(X, labels, k, distance=distance)
    votes, near = _indexed(X, labels, k, Votes)
    no_votes = dict.fromkeys(sorted(set(labels)), Fraction(0))
    return lambda x: no_votes | votes.shares(near(x))


def fit_classifier(
    X: Rows, labels: Sequence[Label], k: int, *, distance: Distance = euclidean
) -> Callable[[Row], Label]:
    """`knn.fit_classifier`, with an index.

    >>> fit_classifier([[1], [2], [9]], ["cat", "cat", "dog"], k=2)([3])
    'cat'
    """
    X, labels = checked_labelled(X, labels, "labels")
    if distance is not euclidean or has_fractions(*X):
        return knn.fit_classifier(X, labels, k, distance=distance)
    votes, near = _indexed(X, labels, k, Votes)
    return lambda x: votes.predict(near(x))[0]


def fit_and_predict(
    learner: Learner,
    X: Rows,
    y: Sequence[Any],
    queries: Rows,
    *,
    scaler: Scaler | None = None,
    executor: Executor = None,
    progress: Progress = None,
) -> list[Any]:
    """A prediction for each query, from the learner behind an optional scaler.

    >>> fit_and_predict(partial(fit_knn, k=1), [[1], [9]], [10, 90], queries=[[2], [7]])
    [10.0, 90.0]
    """
    X = checked_rows(X)
    queries = [checked_query(x, len(X[0])) for x in queries]
    if scaler is not None and has_fractions(*X, *queries):
        return list(map(scaling.scaled(learner, scaler)(X, y), queries))
    rows = rescaled([*X, *queries], scaler, X)
    X, queries = rows[: len(X)], rows[len(X) :]
    # A fitted f̂ cannot be sent to another process, so there each batch has to fit its own.
    if executor is None or len(queries) < len(X) / 4:
        work, executor = partial(_predict, learner(X, y)), None
    else:
        work = partial(_fit_and_predict, learner, X, y)
    return list(chain.from_iterable(in_batches(work, queries, executor, progress)))


def _fit_and_predict(learner: Learner, X: Rows, y: Sequence[Any], queries: Rows) -> list[Any]:
    return _predict(learner(X, y), queries)


def _predict(f_hat: Callable[[Row], Any], queries: Rows) -> list[Any]:
    return [f_hat(x) for x in queries]


def _indexed(
    X: Rows, y: Sequence[Any], k: int, tally_type: Callable[[list[int], Sequence[Any]], Any]
) -> tuple[Any, Callable[[Row], Neighbourhood]]:
    """The tally of y, and a function from x to its neighbourhood."""
    k = checked_k(k, len(X))
    points, point_of = collapse(X)
    tally = tally_type(point_of, y)
    index = Index(points, range(len(points)), k)

    def near(x: Row) -> Neighbourhood:
        query = tuple(map(float, checked_query(x, len(points[0]))))
        return Neighbourhood(index.search(query), tally.rows_at, [k])

    return tally, near
