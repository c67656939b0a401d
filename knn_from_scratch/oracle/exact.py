"""The right answers to a request, from the chapters in exact arithmetic."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from .. import _checks as checks
from .. import metrics, ols, scaling, splitting
from .._arithmetic import as_integers, is_constant
from .._types import Number, Row, Rows, Scaler
from .accepted import ANY_FINITE, MOST_ANSWERS, Accepted, OneOf, Partition, Undecidable
from .distances import Space
from .neighbours import Neighbourhood, ranking, total, winners
from .protocol import KEYS, Request
from .tolerance import DOUBLE, Precision, Tolerance, for_columns, for_line

ORDINARY, HARD, INVALID, UNKNOWN = "ordinary", "hard", "invalid", "unknown"
SAMPLE_SD, POPULATION_SD = "sd divides by n - 1", "sd divides by n"

Solution = tuple[Accepted, Tolerance]


class Expected(NamedTuple):
    """The kind of a request, and its right answers or else why it has none."""

    kind: str
    accepted: Any = ()
    why_invalid: str = ""


def expect(request: Request, precision: Precision = DOUBLE) -> Expected:
    """What a right port may reply. Raises Undecidable if ties leave too many answers to list.

    >>> tie = {"op": "knn", "X": [[4], [2], [6], [9]], "y": [0, 12, 36, 50], "k": 2}
    >>> expect({**tie, "queries": [[4]]}).accepted[0].any_of
    [6.0, 12.0, 18.0]
    """
    op = request["op"]
    if op not in KEYS:
        return Expected(UNKNOWN, why_invalid=f"{op} is not an operation")
    try:
        accepted, tolerance = SOLVERS[op](precision, *(request.get(key) for key in KEYS[op]))
    except Undecidable:
        raise
    except OverflowError:
        raise Undecidable("its numbers are too large to square") from None
    except ValueError as problem:
        return Expected(INVALID, why_invalid=str(problem))
    return Expected(HARD if tolerance.hard else ORDINARY, accepted)


def _euclidean(precision: Precision, a: Row, b: Row) -> Solution:
    a, b = checks.checked_pair(a=a, b=b)
    return _root_of_squared_gaps(precision, a, b, times=len(a))


def _rmse(precision: Precision, y: Row, y_hat: Row) -> Solution:
    return _root_of_squared_gaps(precision, *checks.checked_pair(y=y, y_hat=y_hat), times=1)


def _root_of_squared_gaps(precision: Precision, a: Row, b: Row, times: int) -> Solution:
    """√(times × the mean of (aⱼ - bⱼ)²)."""
    square = float(times * metrics.mse(_fractions(a), _fractions(b)))
    magnitude = times * math.fsum(value**2 for value in [*a, *b]) / len(a)
    tolerance = Tolerance(precision, math.sqrt(magnitude / square) if square else 1)
    root = math.sqrt(square)
    within = math.sqrt(square + tolerance.of_square(square, magnitude)) - root
    return OneOf([root], within), tolerance


def _rescaled(precision: Precision, X: Rows, queries: Rows, scaler: Scaler) -> Solution:
    X = checks.checked_rows(X)
    queries = _checked_queries(queries, X)
    tolerance = for_columns(X, precision, standardized=scaler is scaling.standardize)
    rescale = scaler([_fractions(row) for row in X])
    constant = [is_constant(column) for column in zip(*X, strict=True)]

    def around(z: float) -> OneOf:
        within = tolerance.relative * (1 + abs(z))
        if scaler is scaling.min_max:
            return OneOf([z], within)
        by_sd = {SAMPLE_SD: z, POPULATION_SD: z * math.sqrt(len(X) / (len(X) - 1))}
        return OneOf(list(by_sd.values()), within, by_sd)

    return [
        [ANY_FINITE if constant[j] else around(float(z)) for j, z in enumerate(rescale(x))]
        for x in map(_fractions, queries)
    ], tolerance


def _nearest(precision: Precision, X: Rows, k: int, queries: Rows) -> Solution:
    space = _space(precision, checks.checked_rows(X), k, queries)
    return [ranking(distances, k) for distances in space], space.tolerance


def _knn(precision: Precision, X: Rows, y: Row, k: int, queries: Rows) -> Solution:
    X, y = checks.checked_data(X, y)
    space = _space(precision, X, k, queries)
    whole_y, denominator = as_integers(y)
    within = precision.floor * max(map(math.fabs, y))

    def mean(of_total: int | Fraction) -> float:
        return float(of_total / (k * denominator))

    def predictions(near: Neighbourhood) -> OneOf:
        named = {name: mean(total(votes, whole_y)) for name, votes in near.conventions().items()}
        return OneOf(sorted(set(map(mean, near.totals(whole_y)))), within, named)

    return [predictions(Neighbourhood(distances, k)) for distances in space], space.tolerance


def _knn_classify(precision: Precision, X: Rows, y: list[str], k: int, queries: Rows) -> Solution:
    X, y = checks.checked_labelled(X, y, "y")
    space = _space(precision, X, k, queries)

    def labels(near: Neighbourhood) -> OneOf:
        named = {name: winners(votes, y) for name, votes in near.conventions().items()}
        clear = all(len(best) == 1 for best in named.values())  # A tied vote hides the habit.
        conventions = {name: best[0] for name, best in named.items() if clear}
        return OneOf(sorted(near.possible_winners(y)), conventions=conventions)

    return [labels(Neighbourhood(distances, k)) for distances in space], space.tolerance


def _ols(precision: Precision, X: Rows, y: Row) -> Solution:
    X, y = checks.checked_data(X, y)
    b = [float(b_j) for b_j in ols.coefficients(X, y)]
    tolerance, lengths = for_line(X, precision)
    # An error in bⱼ moves the fitted values by that times column j's length.
    size = math.hypot(*y) + sum(abs(b_j) * length for b_j, length in zip(b, lengths, strict=True))
    allowed = [tolerance.relative * size / length for length in lengths]
    return [OneOf([b_j], within) for b_j, within in zip(b, allowed, strict=True)], tolerance


def _k_fold(precision: Precision, n: int, n_folds: int, seed: int) -> Solution:
    splitting.k_fold(n, n_folds, seed)  # To refuse what it refuses. Any other folds are as right.
    return Partition(n, n_folds), Tolerance(precision, 1)


def _cv_rmse(
    precision: Precision, X: Rows, y: Row, k: int, folds: list[list[int]], scale: str
) -> Solution:
    X, y = checks.checked_data(X, y)
    folds = checks.checked_folds(folds, len(X))
    checks.checked_ks([k], folds)
    if scale not in scaling.BY_NAME:
        raise ValueError(f"scale must be one of {', '.join(scaling.BY_NAME)}, not {scale!r}")
    whole_y, denominator = as_integers(y)

    # Each row may break its tie in its own way, so its errors add to every sum so far.
    sums: set[int | Fraction] = {0}
    tolerances = []
    for fold in folds:
        train = sorted(set(range(len(X))) - set(fold))
        X_train, y_train = [X[i] for i in train], [whole_y[i] for i in train]
        tolerances.append(for_columns(X_train, precision, standardized=scale == "standardize"))
        space = Space(X_train, [X[i] for i in fold], tolerances[-1], scale)
        for i, distances in zip(fold, space, strict=True):
            errors = [k * whole_y[i] - t for t in Neighbourhood(distances, k).totals(y_train)]
            sums = {so_far + error**2 for so_far in sums for error in errors}
            if len(sums) > MOST_ANSWERS:
                raise Undecidable
    roots = {math.sqrt(s / (len(X) * (k * denominator) ** 2)) for s in sums}
    within = precision.floor * max(map(math.fabs, y))
    return OneOf(sorted(roots), within), max(tolerances, key=lambda tolerance: tolerance.hard)


def _space(precision: Precision, X: Rows, k: int, queries: Rows) -> Space:
    checks.checked_k(k, len(X))
    return Space(X, _checked_queries(queries, X), for_columns(X, precision))


def _checked_queries(queries: Any, X: Rows) -> Rows:
    return [checks.checked_query(x, len(X[0])) for x in checks.checked_list(queries, "queries")]


def _fractions(values: Sequence[Number]) -> list[Fraction]:
    return [Fraction(value) for value in values]


SOLVERS: dict[str, Callable[..., Solution]] = {
    "euclidean": _euclidean,
    "min_max": partial(_rescaled, scaler=scaling.min_max),
    "standardize": partial(_rescaled, scaler=scaling.standardize),
    "nearest": _nearest,
    "knn": _knn,
    "knn_classify": _knn_classify,
    "ols": _ols,
    "rmse": _rmse,
    "k_fold": _k_fold,
    "cv_rmse": _cv_rmse,
}
