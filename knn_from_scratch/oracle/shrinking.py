"""Ways to make a failing request, or the conversation that led to it, smaller."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from .protocol import Request

T = TypeVar("T")

ROW_KEYS = ("X", "y", "y_hat", "a", "b")  # These have one entry for each row.


def shrink(
    failing: T,
    smaller: Callable[[T], Iterable[T]],
    still_fails: Callable[[T], bool],
    seconds: float,
) -> T:
    """Take the first smaller input that still fails, again and again, while time lasts.

    >>> request = {"op": "euclidean", "a": [1, 7, 3], "b": [0.5, 2.25, 9]}
    >>> shrink(request, smaller_requests, lambda request: 7 in request["a"], seconds=60)
    {'op': 'euclidean', 'a': [7], 'b': [2]}
    """
    deadline = time.monotonic() + seconds
    while True:
        for candidate in smaller(failing):
            if time.monotonic() > deadline:
                return failing
            if candidate != failing and still_fails(candidate):
                failing = candidate
                break
        else:
            return failing


def shorter_histories(history: list[T]) -> Iterator[list[T]]:
    """The last entry, after fewer of the others."""
    return ([*_pick(history, kept), history[-1]] for kept in _subsets(len(history) - 1))


def smaller_requests(request: Request) -> Iterator[Request]:
    """Fewer queries, a lower k, fewer columns, fewer rows, and at last rounder numbers."""
    for kept in _subsets(len(request.get("queries", []))):
        yield request | {"queries": _pick(request["queries"], kept)}
    for key in sorted(request.keys() & {"k", "n", "n_folds"}):
        for value in sorted({1, 2, request[key] // 2, request[key] - 1}):
            yield request | {key: min(value, request[key])}
    if X := request.get("X"):
        for kept in _subsets(len(X[0])):
            tables = request.keys() & {"X", "queries"}
            yield request | {key: [_pick(row, kept) for row in request[key]] for key in tables}
    keys = [key for key in ROW_KEYS if key in request]
    for kept in _subsets(len(request[keys[0]]) if keys else 0):
        yield request | {key: _pick(request[key], kept) for key in keys} | _refolded(request, kept)
    for digits in (0, 1, 2):
        for key in (*ROW_KEYS, "queries"):
            if key in request:
                yield request | {key: _rounded(request[key], digits)}


def _subsets(n: int) -> Iterator[list[int]]:
    """The indices below n, less a run of them: long runs first, and then ever shorter ones."""
    length = n
    while length:
        for start in range(0, n, length):
            yield [*range(start), *range(start + length, n)]
        length = (length + 1) // 2 if length > 1 else 0


def _pick(values: list[Any], kept: list[int]) -> list[Any]:
    return [values[i] for i in kept]


def _refolded(request: Request, kept: list[int]) -> Request:
    """The folds, if there are any, renumbered for the rows that are kept."""
    renumbered = {old: new for new, old in enumerate(kept)}
    folds = [[renumbered[i] for i in fold if i in renumbered] for fold in request.get("folds", [])]
    return {"folds": [fold for fold in folds if fold]} if folds else {}


def _rounded(value: Any, digits: int) -> Any:
    if isinstance(value, list):
        return [_rounded(part, digits) for part in value]
    return round(value, digits or None) if isinstance(value, float) else value
