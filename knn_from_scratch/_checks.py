"""The chapters' front door: each function refuses bad input, or returns a plain copy of it.

Copies keep a fitted model apart from its caller's lists. Plain Python numbers keep NumPy's small
integers from wrapping round.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from typing import Any

from ._types import Label, Number

LARGEST = 1e300  # Leaves room to add and subtract without reaching infinity.
LARGEST_WHOLE = int(LARGEST)  # A Fraction is compared with an int far sooner than with a float.
FLOATS_ARE_EXACT_TO = 2**53


def checked_list(values: Any, name: str, may_be_empty: bool = False) -> list[Any]:
    """A list."""
    if type(values) not in (list, tuple):
        values = _plain(values.to_numpy() if hasattr(values, "to_numpy") else values)
        if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
            raise ValueError(f"{name} must be a sequence, not {values!r:.40}")
    copy = list(values)
    if not copy and not may_be_empty:
        raise ValueError(f"{name} is empty")
    return copy


def checked_number(value: Any, name: str) -> Number:
    """A finite int, float or Fraction."""
    value = _plain(value)
    if isinstance(value, Decimal):
        value = Fraction(value) if value.is_finite() else float(value)
    if not isinstance(value, int | float | Fraction):
        raise ValueError(f"{name} is {value!r:.40}, not a number")
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError(f"{name} is {value}, not a finite number")
    if not -LARGEST_WHOLE <= value <= LARGEST_WHOLE:
        raise ValueError(f"{name} is beyond the limit of ±{LARGEST}")
    if isinstance(value, int) and abs(value) > FLOATS_ARE_EXACT_TO:
        return Fraction(value)  # A float would drop its last digits.
    return float(value) if isinstance(value, float) else value


def checked_numbers(values: Any, name: str) -> list[Number]:
    """A list of numbers."""
    copy = checked_list(values, name)
    if _all_ordinary(copy):
        return copy
    return [checked_number(value, f"{name}[{i}]") for i, value in enumerate(copy)]


def checked_labels(values: Any, name: str) -> list[Label]:
    """A list of labels that can be counted and sorted."""
    labels = [_plain(label) for label in checked_list(values, name)]
    try:
        for i, label in enumerate(labels):
            if label is None or label != label or label in (math.inf, -math.inf):
                raise ValueError(f"{name}[{i}] is {label!r}, not a label")
        sorted(set(labels))
    except TypeError as problem:
        raise ValueError(f"{name} must be values of one kind, such as strings: {problem}") from None
    return labels


def checked_rows(X: Any) -> list[list[Number]]:
    """Rows of numbers, all of one length."""
    rows = [checked_list(row, f"X[{i}]") for i, row in enumerate(checked_list(X, "X"))]
    for i, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ValueError(f"X is ragged: X[{i}] has length {len(row)}, X[0] has {len(rows[0])}")
    if _all_ordinary(list(chain.from_iterable(rows))):
        return rows
    return [checked_numbers(row, f"X[{i}]") for i, row in enumerate(rows)]


def checked_query(x: Any, n_columns: int, name: str = "x") -> list[Number]:
    """One row, as long as the training rows."""
    row = checked_numbers(x, name)
    if len(row) != n_columns:
        raise ValueError(f"{name} has length {len(row)}, but the rows of X have {n_columns}")
    return row


def checked_pair(**two: Any) -> tuple[list[Any], list[Any]]:
    """Two lists of numbers, of one length."""
    first, second = (checked_numbers(values, name) for name, values in two.items())
    require_paired(**dict(zip(two, (first, second), strict=True)))
    return first, second


def checked_data(X: Any, y: Any) -> tuple[list[list[Number]], list[Number]]:
    """Rows, with a number for each."""
    X, y = checked_rows(X), checked_numbers(y, "y")
    require_paired(X=X, y=y)
    return X, y


def checked_labelled(
    X: Any, labels: Any, name: str = "labels"
) -> tuple[list[list[Number]], list[Label]]:
    """Rows, with a label for each."""
    X, labels = checked_rows(X), checked_labels(labels, name)
    require_paired(**{"X": X, name: labels})
    return X, labels


def checked_whole(value: Any, name: str, least: int, most: int | None = None, why: str = "") -> int:
    """A whole number in a range; `why` says where the range comes from."""
    whole = _plain(value)
    if type(whole) is not int or whole < least or (most is not None and whole > most):
        limits = f"from {least}" if most is None else f"from {least} to {most}"
        reason = f" ({why})" if why else ""
        raise ValueError(f"{name} must be a whole number {limits}{reason}, not {whole!r:.40}")
    return whole


def checked_k(k: Any, n_training_rows: int) -> int:
    """A number of neighbours that the training rows can supply."""
    return checked_whole(k, "k", 1, n_training_rows, "the number of training rows")


def smallest_training_set(folds: list[list[int]]) -> int:
    """The number of rows outside the largest fold, which is also the largest possible k."""
    return sum(map(len, folds)) - max(map(len, folds))


def checked_ks(ks: Any, folds: list[list[int]]) -> list[int]:
    """Numbers of neighbours that every fold's training rows can supply."""
    most = smallest_training_set(folds)
    each = ks if isinstance(ks, range | Set) and ks else checked_list(ks, "ks")
    return [checked_whole(k, "k", 1, most, "the size of the smallest training set") for k in each]


def checked_folds(folds: Any, n: int) -> list[list[int]]:
    """Two or more folds that hold each of n rows once."""
    checked = []
    for f, fold in enumerate(checked_list(folds, "folds")):
        name = f"folds[{f}]"
        each = f"a row index in {name}"
        checked.append([checked_whole(i, each, 0, n - 1) for i in checked_list(fold, name)])
    if len(checked) < 2:
        raise ValueError("there must be at least 2 folds, or no rows are left to train on")
    times_held_out = Counter(chain.from_iterable(checked))
    for i in range(n):
        if times_held_out[i] != 1:
            raise ValueError(f"each row must be in one fold, but row {i} is in {times_held_out[i]}")
    return checked


def checked_curve(curve: Any) -> dict[int, Number]:
    """An error for each of one or more k."""
    if not hasattr(curve, "items"):
        raise ValueError(f"curve must be a dict of k to error, not {curve!r:.40}")
    points = checked_list(list(curve.items()), "curve")
    return {checked_whole(k, "k", 1): checked_number(error, f"curve[{k}]") for k, error in points}


def require_paired(**two: list[Any]) -> None:
    """Refuse two lists whose lengths differ."""
    (name, first), (other_name, second) = two.items()
    if len(first) != len(second):
        raise ValueError(f"{name} has length {len(first)}, but {other_name} has {len(second)}")


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def _all_ordinary(values: list[Any]) -> bool:
    """A quick yes for the usual case, which needs no value looked at alone."""
    try:
        size = sum(map(abs, values)) if {int, float}.issuperset(map(type, values)) else LARGEST
    except OverflowError:
        return False
    return size <= FLOATS_ARE_EXACT_TO  # NaN fails this comparison too.
