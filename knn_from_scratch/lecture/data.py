"""The lecture's two data sets, its choices of x's, and its splits into training and test rows."""

import math
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from .. import tables
from .._files import shipped_folder

BOSTON_XS = {
    "lstat": ("lstat",),
    "lstat + dis": ("lstat", "dis"),
    "4 x's": ("nox", "rm", "ptratio", "lstat"),
    "13 x's": None,
}
# Which of California's columns each model uses: location, location and income, all.
CALIFORNIA_XS = {"LL": (0, 1), "LLI": (0, 1, 7), "A": range(8)}


class Data(NamedTuple):
    X: list[list[float]]
    y: list[float]

    def rows(self, indices: Iterable[int]) -> "Data":
        """Only these rows."""
        chosen = list(indices)
        return Data([self.X[i] for i in chosen], [self.y[i] for i in chosen])

    def column(self, j: int = 0) -> list[float]:
        """One x, for all rows."""
        return [row[j] for row in self.X]


@cache
def boston(xs: str = "lstat") -> Data:
    """506 neighbourhoods, with y = medv, the median house value in thousands of dollars."""
    return Data(*tables.load("boston", "medv", BOSTON_XS[xs]))


@cache
def california(xs: str = "A") -> Data:
    """20,640 districts, with y = the log of the median house value."""
    if xs == "A":
        X, values = tables.load("california", "median_value")
        return Data(X, [math.log(value) for value in values])
    X, y = california("A")
    return Data([[row[j] for j in CALIFORNIA_XS[xs]] for row in X], y)


def slides_split(data: Data, name: str) -> tuple[Data, Data]:
    """The training rows that the slides drew from "boston" or "california", and the rest."""
    listed = (shipped_folder("data") / f"{name}_train_rows.txt").read_text(encoding="utf-8")
    train = set(map(int, listed.split()))
    return data.rows(sorted(train)), data.rows(i for i in range(len(data.y)) if i not in train)
