"""CSV files in and out, and the lecture's two data sets."""

import csv
import os
from collections.abc import Sequence
from typing import Any

from .._files import shipped_folder

BUNDLED = ("boston", "california")


def load(
    source: str | os.PathLike[str], target: str, features: Sequence[str] | None = None
) -> tuple[list[list[float]], list[Any]]:
    """(X, y) from a CSV file, "boston" or "california". Features default to all other columns.

    >>> X, y = load("boston", "medv", ["lstat", "dis"])
    >>> len(X), X[0], y[0]
    (506, [4.98, 4.09], 24.0)
    """
    path = shipped_folder("data") / f"{source}.csv" if source in BUNDLED else source
    with open(path, encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    names = [name for name in header if name != target] if features is None else features
    *columns, last = (header.index(name) for name in [*names, target])
    return [[float(row[j]) for j in columns] for row in rows], [float(row[last]) for row in rows]
