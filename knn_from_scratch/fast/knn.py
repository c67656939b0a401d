"""The kNN learners again: build the index once in `fit`, and search it for each prediction."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import chain
from typing import Any

from .. import knn, scaling
from .._arithmetic import has_fractions
from .._checks import (
    checked_data,
    checked_k,
    checked_labelled,
    checked_list,
    checked_query,
    checked_rows,
)
from .._types import Distance, Label, Learner, Number, Predictor, Row, Rows, Scaler
from ..distance import euclidean
from ._jobs import Executor, Progress, in_batches
from .index import Index, near_together
from .neighbourhood import Neighbourhood
from .scales import columns_of, rescaled
from .tallies import Shares, Tally, Totals, Votes, collapse


def fit_knn(
    X: Rows, y: Sequence[Number], k: int, *, distance: Distance = euclidean
) -> Callable[[Row], Number]:
    """`knn.fit`, with an index.

    >>> fit_knn([[1], [2], [9]], [10, 20, 90], k=2)([3])
    15.0
    """
    return _indexed(knn.fit, Totals, *checked_data(X, y), k, distance)


def fit_probabilities(
    X: Rows, labels: Sequence[Label], k: int, *, distance: Distance = euclidean
) -> Callable[[Row], dict[Label, Fraction]]:
    """`knn.fit_probabilities`, with an index."""
    return _indexed(knn.fit_probabilities, Shares, *checked_labelled(X, labels), k, distance)


def fit_classifier(
    X: Rows, labels: Sequence[Label], k: int, *, distance: Distance = euclidean
) -> Callable[[Row], Label]:
    """`knn.fit_classifier`, with an index."""
    return _indexed(knn.fit_classifier, Votes, *checked_labelled(X, labels), k, distance)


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
    queries = checked_list(queries, "queries", may_be_empty=True)
    queries = [checked_query(x, len(X[0]), f"queries[{i}]") for i, x in enumerate(queries)]
    if has_fractions(*X, *queries):
        return _fit_and_predict(
            scaling.scaled(learner, scaler) if scaler else learner, X, y, queries
        )
    rows = rescaled(columns_of([*X, *queries]), scaler, columns_of(X))
    X, queries = rows[: len(X)], rows[len(X) :]
    order = near_together(queries)
    queries = [queries[i] for i in order]
    # In another process, each batch has to fit again. It takes about as many queries as there are
    # training rows to repay that time and memory.
    most = len(queries) // len(X)
    if executor is not None and most > 1:
        work = partial(_fit_and_predict, learner, X, y)
        batches = in_batches(work, queries, executor, progress, most)
    else:
        f_hat = learner(X, y)
        batches = in_batches(lambda batch: list(map(f_hat, batch)), queries, None, progress)
    return [y_hat for _, y_hat in sorted(zip(order, chain(*batches), strict=True))]


def _fit_and_predict(learner: Learner, X: Rows, y: Sequence[Any], queries: Rows) -> list[Any]:
    return list(map(learner(X, y), queries))


def _indexed(
    plain_fit: Callable[..., Predictor],
    tally_type: type[Tally],
    X: Rows,
    y: Sequence[Any],
    k: int,
    distance: Distance,
) -> Predictor:
    plain_f_hat = cache(lambda: plain_fit(X, y, k, distance=distance))
    if distance is not euclidean or has_fractions(*X, y):
        return plain_f_hat()
    ks = [checked_k(k, len(X))]
    points, point_of = collapse(X)
    tally = tally_type(point_of, y)
    index = Index(points, range(len(points)), ks[0])

    def f_hat(x: Row) -> Any:
        x = checked_query(x, len(X[0]))
        if has_fractions(x):
            return plain_f_hat()(x)
        found = index.search(tuple(map(float, x)))
        return tally.predict(Neighbourhood(found, tally.rows_at, ks))[0]

    return f_hat
