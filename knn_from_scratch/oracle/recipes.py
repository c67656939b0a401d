"""What the oracle asks, and why: tables of {reason: {name: how to draw the input}}.

A name starts with `hard-` or `invalid-` if its input is of that kind. Sizes are kept to what a
brute-force port in plain Python gets through in a few seconds.
"""

from collections.abc import Callable, Iterable
from functools import partial

from .protocol import SCALES
from .samples import Fields, Sampler

Draw = Callable[[Sampler], Fields]
Recipes = dict[str, dict[str, Draw]]

SIZES = (1, 2, 3, 8, 9, 16, 17, 31, 32, 33, 64, 65, 127, 129, 256, 257, 513, 1000, 1025, 2049, 4099)
WIDTHS = (1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33)
AWKWARD_LABELS = ["é", "è", "猫", "犬", "🌲", "Oak", "oak", "red oak", "1", "1.0", "01", "10"]
LONG_LABELS = ["quercus robur fastigiata", "quercus robur pendula"]

BLOCKS = "Leaves, blocks and unrolled loops go wrong at their boundaries."
LANES = "Vector code loses the columns beyond a full register."
INTEGERS = "JSON integers invite integer division, and their squares overflow 32 bits."
UNITS = "A fixed epsilon, or a large number standing for infinity, suits some units only."
OFFSET = "Shortcuts cancel away their digits when values are far larger than their differences."
CONSTANT = "A constant column has no spread to divide by or to split on."
REAL = "Real data has repeats, skew and mixed units all at once."
REFUSE = "Invalid input must be refused, not repaired or answered."


def _each(name: str, values: Iterable[int], draw: Callable[..., Fields]) -> dict[str, Draw]:
    return {f"{name}-{value}": partial(draw, n=value) for value in values}


PAIRS: Recipes = {  # For euclidean and rmse.
    LANES: _each(
        "length", (*WIDTHS, 257, 1025, 4099), lambda s, n: s.pair(s.numbers(n), s.numbers(n))
    ),
    "Equal vectors are 0 apart, not NaN.": {"equal": lambda s: s.pair(*s.rows(1, 5) * 2)},
    INTEGERS: {"integers": lambda s: s.pair(*s.whole(2, 7, 300_000))},
    UNITS: {
        "small-units": lambda s: s.pair(*s.in_units(2, 1e-3, 1e-3)),
        "large-units": lambda s: s.pair(*s.in_units(2, 1e15, 1e15)),
    },
    OFFSET: {"hard-offset": lambda s: s.pair(*s.rows(2, 6, centre=1e9))},
    REFUSE: {
        "invalid-empty": lambda s: s.pair([], []),
        "invalid-first-shorter": lambda s: s.pair(s.numbers(2), s.numbers(3)),
        "invalid-first-longer": lambda s: s.pair(s.numbers(3), s.numbers(1)),
    },
}

_ANY_TABLE: Recipes = {  # For the scalers and the searches.
    LANES: _each("columns", WIDTHS, lambda s, n: s.search(s.rows(60, n), s.randint(1, 6), 8)),
    "Queries may lie far outside the training rows.": {
        "far-queries": lambda s: s.search(s.rows(90, 2), 4, s.rows(12, 2, size=2000)),
    },
    "Queries are batched, and buffers are reused between them.": {
        "one-query": lambda s: s.search(s.rows(20, 2), 3, 1),
        "many-queries": lambda s: s.search(s.rows(1055, 2), 2, 1031),
    },
    "A running minimum or maximum must start from the data.": {
        "negative": lambda s: s.search(s.rows(50, 2, centre=-40)),
        "positive": lambda s: s.search(s.rows(50, 2, centre=300)),
        "millions": lambda s: s.search(s.rows(30, 2, size=1e6, centre=5e6)),
    },
    CONSTANT: {"constant-column": lambda s: s.search(s.constant(70, 2.5))},
    INTEGERS: {"integers": lambda s: s.search(s.whole(50, 2, 300_000), y=s.whole(1, 50, 99)[0])},
    UNITS: {
        "small-units": lambda s: s.search(s.in_units(150, 0.1, 0.1), 5, 30),
        "large-units": lambda s: s.search(s.in_units(50, 1e15, 1e15)),
        "mixed-units": lambda s: s.search(s.skewed(120), 5),
        "hard-tiny-units": lambda s: s.search(s.in_units(40, 1e-13, 1e-13)),
    },
    OFFSET: {"hard-offset": lambda s: s.search(s.rows(60, 2, centre=1e9))},
    REAL: {
        "boston": lambda s: s.search(k=8, queries=20, **s.real("boston", 506)),
        "california": lambda s: s.search(k=9, **s.real("california", 400)),
    },
}
_INVALID_TABLES: dict[str, Draw] = {
    "invalid-empty": lambda s: s.search([], 1, s.rows(1, 2)),
    "invalid-ragged": lambda s: s.search([*s.rows(3, 2), s.numbers(1)], 1, s.rows(1, 2)),
    "invalid-short-query": lambda s: s.search(s.rows(4, 2), 1, s.rows(1, 1)),
    "invalid-long-query": lambda s: s.search(s.rows(4, 2), 1, s.rows(1, 3)),
}

SCALINGS: Recipes = {
    # Sorted, so that the first row and the last both count.
    BLOCKS: _each("rows", SIZES[1:], lambda s, n: s.search(sorted(s.rows(n, 1)), 1, s.rows(3, 1))),
    **_ANY_TABLE,
    "Only a constant column is exempt from scaling.": {
        "zero-one-columns": lambda s: s.search(s.whole(30, 3, 1)),
        "narrow-column": lambda s: s.search(s.in_units(30, 4e-5)),
    },
    "Any value in a constant column must stay finite.": {
        "constant-unseen": lambda s: s.search(s.constant(8, 0), queries=s.rows(3, 3)),
    },
    REFUSE: _INVALID_TABLES,
}

SEARCHES: Recipes = {
    BLOCKS: _each("rows", SIZES, Sampler.search_at_ends),
    **_ANY_TABLE,
    "Heaps, partial sorts and fixed buffers go wrong at the extremes of k.": {
        "k-1": lambda s: s.search(s.rows(90, 2), 1, 30),
        "k-n": lambda s: s.search(s.rows(15, 2), 9, 6),
        "k-n-less-1": lambda s: s.search(s.rows(40, 2), 33, 6),
        "k-n-large": lambda s: s.search(s.rows(303, 2), 300, 3),
        "k-large": lambda s: s.search(s.rows(1503, 2), 1100, 3),
    },
    "Wrong pruning and approximate search miss a neighbour only now and then.": {
        "pruning": lambda s: s.search(s.rows(320, 3), 7, 100),
        "pruning-one-column": lambda s: s.search(s.rows(200, 1), 4, 30),
        "pruning-wide": lambda s: s.search(s.rows(610, 12), 10, 10),
        "pruning-large": lambda s: s.search(s.rows(2510, 5), 12, 10),
        "clusters": lambda s: s.search(s.around(s.rows(14, 2), 200, size=0.3), 15, 20),
    },
    "Sorted rows unbalance a tree, and are a heap's best or worst order.": {
        "sorted": lambda s: s.search(sorted(s.rows(1100, 1)), 3, s.rows(6, 1)),
        "reversed": lambda s: s.search(sorted(s.rows(150, 2), reverse=True), 6, s.rows(12, 2)),
    },
    "Rows tied at the k-th place fill the places left, and no more.": {
        "duplicates": lambda s: s.search(s.around(s.rows(20, 2), 90), 5, 20),
        "crowded-edge": Sampler.search_of_crowds,
        "lattice": lambda s: s.search(s.whole(90, 2, 7), 4, 40),
        "lattice-one-column": lambda s: s.search(s.whole(70, 1, 30), 3, 30),
        "zero-one-columns": lambda s: s.search_of_ties(s.whole(60, 6, 1), 6),
        "many-copies": lambda s: s.search_of_ties(s.around(s.rows(2, 2), 640), 7),
        "all-rows-equal": lambda s: s.search(s.rows(1, 2) * 40, 2, s.rows(2, 2)),
        "locations": lambda s: s.search(k=5, queries=25, **s.real("locations", 600)),
    },
    "A cache of queries must tell [1, 12] from [11, 2] and from [12, 1].": {
        "alike-queries": lambda s: s.search(s.rows(40, 2, 12), 2, [[1, 12], [11, 2], [12, 1]]),
    },
    "Rounding may reorder near-ties, but only those.": {
        "near-ties": lambda s: s.search(s.rows(70, 2, size=0.5, digits=1), 3, 20),
        "close-distances": lambda s: s.search_of_shells(3),
        "close-distances-k-1": lambda s: s.search_of_shells(1),
    },
    REFUSE: {
        **_INVALID_TABLES,
        "invalid-k-0": lambda s: s.search(s.rows(5, 2), 0, 1),
        "invalid-k-above-n": lambda s: s.search(s.rows(5, 2), 5, 1),
    },
}

TARGETS: Recipes = {  # For knn and knn_classify, beyond the searches.
    "A target of 0 is not a missing one, and sums of whole targets overflow 32 bits.": {
        "zero-one-y": lambda s: s.search(s.rows(40, 2), 5, y=s.whole(1, 40, 1)[0]),
        "large-y": lambda s: s.search(s.rows(40, 2), 5, y=s.whole(1, 40, 2 * 10**9)[0]),
    },
    "X and y must have one length.": {
        "invalid-short-y": lambda s: s.search(s.rows(6, 2), 1, 1, y=[1, 2], labels=["a", "b"]),
        "invalid-long-y": lambda s: s.search(s.rows(6, 2), 1, 1) | {"X": s.rows(4, 2)},
    },
}

VOTES: Recipes = {
    "Labels are text, to be returned exactly as they came.": {
        "awkward-labels": lambda s: s.search(s.rows(90, 2), 4, 54, labels=AWKWARD_LABELS * 3),
        "long-labels": lambda s: s.search(s.rows(30, 2), 3, labels=LONG_LABELS * 9),
    },
    "The label with most votes need not be the nearest, or have half of them.": {
        "plurality": lambda s: s.search(s.rows(140, 2), 9, 60),
    },
    "Counts of votes and of labels overflow a byte.": {
        "votes-150": lambda s: s.search(s.rows(243, 2), 200, 3, labels=[*"abbb"] * 60),
        "votes-300": lambda s: s.search(s.rows(553, 2), 500, 3, labels=[*"aabbb"] * 110),
        "labels-400": lambda s: s.search(s.rows(460, 3), 1, 60),
    },
}

LINES: Recipes = {
    BLOCKS: _each("rows", SIZES[3:], lambda s, n: s.line(s.rows(n, 2 if n < 500 else 1))),
    LANES: _each("columns", (1, 3, 4, 5, 8, 9, 17, 33), lambda s, n: s.line(s.whole(n + 9, n, 99))),
    "An exact fit leaves no residual to divide by.": {
        **_each("exact-fit", (1, 3), lambda s, n: s.line(s.corners(n))),
        "constant-y": lambda s: {"X": s.rows(9, 2), "y": s.numbers(1) * 9},
    },
    INTEGERS: {
        "integers": lambda s: {"X": s.whole(900, 2, 5000), "y": s.whole(1, 900, 99)[0]},
        "zero-one-columns": lambda s: s.line(s.whole(30, 3, 1)),
    },
    "A hidden ridge, or descent that stops early, shows when columns are small or alike.": {
        "small-units": lambda s: s.line(s.in_units(12, 0.002, 0.002)),
        "narrow-column": lambda s: s.line(s.in_units(12, 4e-5)),
        "small-y": lambda s: {"X": s.rows(9, 2), "y": [y_i for [y_i] in s.in_units(9, 1e-7)]},
        "correlated": lambda s: s.line(s.correlated(40, gap=0.2)),
        "offset": lambda s: s.line(s.rows(30, 2, centre=100)),
    },
    REAL: {
        "boston": lambda s: s.real("boston", 400),
        "california": lambda s: s.real("california-few", 1000),
    },
    "Normal equations in floats, and cut-offs for small singular values, lose digits here.": {
        "hard-offset": lambda s: s.line(s.rows(40, 1, centre=1e8)),
        "hard-scales": lambda s: s.line(s.in_units(40, 1e4, 1e-3)),
        "hard-near-dependent": lambda s: s.line(s.correlated(40, gap=1e-6), noise=0.01),
        "hard-powers": lambda s: s.line([[x, x**2, x**3] for x in s.sample(range(980, 1020), 25)]),
    },
    REFUSE: {
        "invalid-empty": lambda s: {"X": [], "y": []},
        "invalid-ragged": lambda s: {"X": [*s.rows(5, 2), s.numbers(1)], "y": s.targets(6)},
        "invalid-short-y": lambda s: {"X": s.rows(6, 2), "y": s.targets(5)},
        "invalid-too-few-rows": lambda s: s.line(s.whole(2, 2, 9)),
        "invalid-constant-column": lambda s: s.line(s.constant(8, 2)),
        "invalid-dependent-column": lambda s: s.line([[a, b, a + b] for a, b in s.whole(8, 2, 9)]),
    },
}

SPLITS: Recipes = {
    "The rows that are left over must be spread, one to a fold.": {
        f"{n}-in-{n_folds}": partial(Sampler.split, n=n, n_folds=n_folds)
        for n, n_folds in [
            (2, 2),
            (7, 7),
            (9, 6),
            (10, 5),
            (11, 4),
            (61, 7),
            (506, 10),
            (4099, 300),
        ]
    },
    "Seeds run from 0 to 2³¹ - 1.": {
        "seed-0": lambda s: s.split(23, 5) | {"seed": 0},
        "seed-largest": lambda s: s.split(23, 5) | {"seed": 2**31 - 1},
    },
    REFUSE: {
        "invalid-no-folds": lambda s: s.split(5, 0),
        "invalid-one-fold": lambda s: s.split(5, 1),
        "invalid-more-folds-than-rows": lambda s: s.split(5, 6),
    },
}

VALIDATIONS: Recipes = {  # For cv_rmse, with each scale.
    "Errors are pooled over rows, whatever the sizes of the folds.": {
        "even-folds": lambda s: s.cv(s.rows(12, 2), 3, [4, 4, 4]),
        "uneven-folds": lambda s: s.cv(s.rows(23, 3), 2, [5, 5, 5, 4, 4]),
        "very-uneven-folds": lambda s: s.cv(s.rows(23, 2), 4, [2, 14, 1, 6]),
    },
    "A held-out row must not move the scale, nor be clipped to it.": {
        "outliers": lambda s: s.cv(s.skewed(24), 3, [8, 8, 8]),
        "leave-one-out": lambda s: s.cv(s.skewed(40), 2, [1] * 40),
        **_each("leave-out-outlier", (12, 110), lambda s, n: s.cv(s.with_outlier(n), 2, [1] * n)),
    },
    "A held-out row is left out by its index, and its twin is not.": {
        "twins": lambda s: s.cv(s.rows(8, 2) * 2, 3, [1] * 16),
    },
    "Each row may break its tie in its own way, but the error must come of some such choices.": {
        "ties": lambda s: s.cv(s.whole(9, 2, 2), 2, [3, 3, 3]),
        "ties-k-1": lambda s: s.cv(s.rows(1, 2) * 4 + s.rows(1, 2) * 2, 1, [1] * 6),
        "ties-k-2": lambda s: s.cv(s.rows(1, 2) * 3 + s.rows(1, 2) * 2, 2, [1] * 5),
    },
    "k runs from 1 to the size of the smallest training set.": {
        "k-1": lambda s: s.cv(s.rows(30, 1), 1, [10, 10, 10]),
        "k-largest": lambda s: s.cv(s.rows(11, 2), 7, [4, 4, 3]),
        "k-large": lambda s: s.cv(s.rows(180, 2), 130, [45] * 4),
    },
    CONSTANT: {
        "constant-column": lambda s: s.cv(s.constant(15, 2.5), 2, [5, 5, 5]),
        "constant-in-one-fold": lambda s: s.cv([*s.constant(8, 0), [1.5, 1, 2.5]], 2, [3, 3, 3]),
    },
    BLOCKS: {
        "columns-33": lambda s: s.cv(s.rows(20, 33), 3, [10, 10]),
        "rows-1110": lambda s: s.cv(s.rows(1110, 2), 8, [1101, 9]),
    },
    REAL: {"boston": lambda s: s.cv(k=5, sizes=[18] * 5, **s.real("boston", 90))},
    OFFSET: {"hard-offset": lambda s: s.cv(s.rows(20, 2, centre=1e9), 3, [5] * 4)},
    UNITS: {"hard-scales": lambda s: s.cv(s.in_units(20, 1e6, 1e-13), 3, [5] * 4)},
}

INVALID_VALIDATIONS: Recipes = {
    REFUSE: {
        "invalid-k-0": lambda s: s.cv(s.rows(5, 2), 0, [3, 2]),
        "invalid-k-above-training-rows": lambda s: s.cv(s.rows(5, 2), 3, [2, 3]),
        "invalid-short-y": lambda s: s.cv(s.rows(5, 2), 1, [3, 2], y=s.targets(4)),
        "invalid-row-in-no-fold": lambda s: s.cv(s.rows(5, 2), 1, [2, 2]),
        "invalid-row-in-two-folds": lambda s: s.cv(s.rows(4, 2), 1, [], folds=[[0, 1], [1, 2, 3]]),
    },
}

# Each operation is also sent a series of these, with one thing changed at a time.
SERIES: dict[str, Draw] = {
    **dict.fromkeys(("euclidean", "rmse"), lambda s: s.pair(s.numbers(6), s.numbers(6))),
    **dict.fromkeys(
        ("min_max", "standardize", "nearest", "knn", "knn_classify"),
        lambda s: s.search(s.rows(21, 2), s.randint(1, 4), 10),
    ),
    "ols": lambda s: s.line(s.rows(7, 2)),
    "k_fold": lambda s: s.split(s.randint(20, 40), s.randint(2, 9)),
    "cv_rmse": lambda s: s.cv(s.skewed(13), s.randint(1, 5), [5, 4, 4], scale=s.choice(SCALES)),
}
