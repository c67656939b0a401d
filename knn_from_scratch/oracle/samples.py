"""Random inputs for the cases. Numbers are short decimals, so that a person can read a request."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import islice
from random import Random
from typing import Any

from .. import tables

Table = list[list[float]]
Fields = dict[str, Any]

LABELS = ("ash", "birch", "cedar", "elm")
REAL = {
    "boston": ("boston", "medv", ("nox", "rm", "ptratio", "lstat")),
    "california": ("california", "median_value", None),
    "california-few": ("california", "median_value", ("latitude", "median_age", "median_income")),
    "locations": ("california", "median_value", ("longitude", "latitude")),
}
_load = cache(tables.load)


class Sampler(Random):
    """A seeded source of rows, and of the fields of requests that are made of them."""

    def numbers(self, n: int, size: float = 10, centre: float = 0, digits: int = 3) -> list[float]:
        return [round(centre + self.uniform(-size, size), digits) for _ in range(n)]

    def rows(self, n: int, p: int, size: float = 10, centre: float = 0, digits: int = 3) -> Table:
        return [self.numbers(p, size, centre, digits) for _ in range(n)]

    def whole(self, n: int, p: int, most: int) -> Table:
        """Rows of JSON integers from 0 to `most`."""
        return [[self.randint(0, most) for _ in range(p)] for _ in range(n)]

    def in_units(self, n: int, *units: float) -> Table:
        return [[float(f"{self.numbers(1)[0] * unit:.5g}") for unit in units] for _ in range(n)]

    def skewed(self, n: int) -> Table:
        """Columns in different units, whose few extreme rows decide the scale."""
        tails = [[unit / self.uniform(0.02, 1) for unit in (1, -30, 5)] for _ in range(n)]
        return [[round(value, 3) for value in row] for row in tails]

    def with_outlier(self, n: int) -> Table:
        """Rows of which one, if it leaks into the scale, silences the first column."""
        return [*self.rows(n - 1, 2), [self.numbers(1, 500, centre=4000)[0], *self.numbers(1)]]

    def around(self, centres: Table, n: int, size: float = 0) -> Table:
        """Rows scattered about the centres, or copies of them."""
        chosen = self.choices(centres, k=n)
        return [[round(v + self.uniform(-size, size), 3) for v in row] for row in chosen]

    def constant(self, n: int, value: float) -> Table:
        """Rows whose middle column is constant."""
        return [[first, value, last] for first, last in self.rows(n, 2)]

    def correlated(self, n: int, gap: float) -> Table:
        """Rows whose second column is within `gap` of the first."""
        return [[x, round(x + self.uniform(-gap, gap), 9)] for x in self.numbers(n)]

    def corners(self, p: int) -> Table:
        """p + 1 rows that lie well apart in every direction."""
        return [[self.numbers(1, 1, 9 * (i == j))[0] for j in range(p)] for i in range(p + 1)]

    def real(self, name: str, n: int) -> Fields:
        """n rows of a bundled data set. Locations come from one stretch of it, so that they tie."""
        X, y = _load(*REAL[name])
        stretch = n if name == "locations" else len(X)
        start = self.randint(0, len(X) - stretch)
        chosen = self.sample(range(start, start + stretch), n)
        return {"X": [X[i] for i in chosen], "y": [y[i] for i in chosen]}

    def targets(self, n: int) -> list[float]:
        return self.numbers(n, size=70, centre=30, digits=2)

    def pair(self, a: list[float], b: list[float]) -> Fields:
        return {"a": a, "b": b, "y": a, "y_hat": b}

    def search(self, X: Table, k: int = 3, queries: Table | int = 12, **given: Any) -> Fields:
        """If `queries` is a number, so many of X's last rows become the queries."""
        if isinstance(queries, int):
            X, queries = X[:-queries], X[-queries:]
        # With one vote, a label for each row gives away any wrong neighbour.
        labels = self.choices(LABELS, k=len(X)) if k > 1 else [f"row {i}" for i in range(len(X))]
        drawn: Fields = {"y": self.targets(len(X)), "labels": labels}
        fields = {name: values[: len(X)] for name, values in (drawn | given).items()}
        return {"X": X, "k": k, "queries": queries, **fields}

    def search_at_ends(self, n: int) -> Fields:
        """A search whose queries lie by the rows that a loop over blocks is likeliest to miss."""
        X = self.rows(n, 2)
        block = 1 << (n - 1).bit_length() >> 1
        ends = sorted({0, max(block - 1, 0), block, max(n - 2, 0), n - 1})
        queries = [self.around([X[i]], 1, size=0.02)[0] for i in ends] + self.rows(2, 2)
        return self.search(X, self.randint(1, min(n, 5)) if n < 500 else 1, queries)

    def search_of_ties(self, X: Table, k: int) -> Fields:
        """With only three values of y, even hundreds of tied rows give few enough answers."""
        return self.search(X, k, y=self.choices(self.targets(3), k=len(X)))

    def search_of_shells(self, k: int) -> Fields:
        """About each query, six rows whose distances differ only in the eighth digit."""
        X, queries = [], [[3.0 * i, self.uniform(-1, 1)] for i in range(-7, 8)]
        for x, y in queries:
            for step in self.sample(range(6), 6):
                dx, dy = self.numbers(2, size=1, digits=9)
                stretch = (1.1 + step * 1e-8) / math.sqrt(dx * dx + dy * dy)
                X.append([x + dx * stretch, y + dy * stretch])
        return self.search(X, k, queries)

    def search_of_crowds(self) -> Fields:
        """By each query, two rows of one label, and just beyond them five copies of another's."""
        queries = [[10.0 * i, *self.numbers(1)] for i in range(4)]
        X = [[x + gap, y] for x, y in queries for gap in (0.5, 2, 2, 2, -1, 2, 2)]
        return self.search(X, 3, queries, labels=[*"abbbabb", *"baaabaa"] * 2)

    def line(self, X: Table, noise: float = 20) -> Fields:
        """Targets near a plane along which every column matters, whatever its units."""
        y = self.numbers(len(X), noise, centre=30)
        for column in zip(*X, strict=True):
            slope = self.uniform(-50, 50) / (max(column) - min(column) or 1)
            y = [y_i + slope * (x - column[0]) for y_i, x in zip(y, column, strict=True)]
        return {"X": X, "y": [round(y_i, 3) for y_i in y]}

    def split(self, n: int, n_folds: int) -> Fields:
        return {"n": n, "n_folds": n_folds, "seed": self.randrange(2**31)}

    def cv(self, X: Table, k: int, sizes: Sequence[int], **given: Any) -> Fields:
        """A cross-validation with shuffled folds of these sizes."""
        rows = iter(self.sample(range(len(X)), len(X)))
        folds = [list(islice(rows, size)) for size in sizes]
        return {"X": X, "y": self.targets(len(X)), "k": k, "folds": folds, **given}
