"""What the slides compute, in the slides' order. No experiment needs another's result."""

import math
from functools import partial
from random import Random
from statistics import NormalDist
from typing import NamedTuple

from .. import bias_variance, fast, metrics, scaling, splitting
from .._types import Folds, Scaler
from .data import Data, boston, california, slides_split
from .neighbours import Neighbours

Curve = dict[int, float]
Split = dict[int, tuple[float, float]]  # For each k, (bias², variance).

LSTATS = [i / 5 for i in range(10, 191)]  # Where fits on lstat are drawn: 2, 2.2, ... 38.
GRID = [[lstat] for lstat in LSTATS]
ONE_X_KS = range(2, 201)
CV_KS = range(2, 101)
CALIFORNIA_KS = range(1, 21)
SLIDES_K = {"LL": 5, "LLI": 6, "A": 9}  # Not printed on the slides: these give their RMSEs.
SEEDS = range(20)
NOISE_SD = 0.3


class Errors(NamedTuple):
    knn: Curve
    line: float


def errors(train: Data, test: Data) -> Errors:
    """Sections 2 and 3: fit to `train`, and take the RMSE on `test`, which may be the same rows."""
    y_hats = Neighbours(train, test.X, ONE_X_KS).predictions()
    curve = {k: metrics.rmse(test.y, y_hat) for k, y_hat in y_hats.items()}
    return Errors(curve, metrics.rmse(test.y, list(map(fast.fit_ols(*train), test.X))))


def random_hold_outs() -> list[Curve]:
    """Section 3 again, on other splits of 400 rows against 106."""
    splits = (splitting.train_test(len(boston().y), 400, seed) for seed in SEEDS)
    return [errors(boston().rows(train), boston().rows(test)).knn for train, test in splits]


class SmallSets(NamedTuple):
    sets: list[Data]
    fits: list[dict[int, list[float]]]  # For each set and k, f̂ along LSTATS.
    split: Split


def small_sets(f_at_20: float) -> SmallSets:
    """Section 4: k = 2 and k = 20 on training sets of 30 rows, compared at lstat = 20."""
    sets = [boston().rows(splitting.train_test(len(boston().y), 30, seed)[0]) for seed in SEEDS]
    fits = [Neighbours(train, GRID, [2, 20]).predictions() for train in sets]
    return SmallSets(sets, fits, _split(sets, [2, 20], x=20, f_x=f_at_20))


def simulation() -> Split:
    """Section 4 where f is known: Y = sin x + ε on 30 random x in [0, 2π], predicted at π/2."""
    uniform, noise = Random(0).random, NormalDist(0, NOISE_SD)
    sets = []
    for _ in range(300):
        X = [[math.tau * uniform()] for _ in range(30)]
        sets.append(Data(X, [math.sin(x) + noise.inv_cdf(uniform()) for [x] in X]))
    return _split(sets, [1, 2, 3, 4, 5, 6, 8, 10, 12, 15], x=math.pi / 2, f_x=1)


def _split(sets: list[Data], ks: list[int], x: float, f_x: float) -> Split:
    parts = (bias_variance.decompose(partial(fast.fit_knn, k=k), sets, [x], f_x) for k in ks)
    return {
        k: (float(bias), float(variance)) for k, (bias, variance) in zip(ks, parts, strict=True)
    }


def lstat_cv(folds: Folds) -> Curve:
    """Section 5: one run of cross-validation."""
    return fast.rmse_by_k(*boston(), CV_KS, folds)


def repeated_cv(xs: str, ks: range, scaler: Scaler = scaling.standardize) -> list[Curve]:
    """Sections 5 and 6: a 10-fold curve for each seed."""
    X, y = boston(xs)
    runs = (splitting.k_fold(len(y), 10, seed) for seed in SEEDS)
    return [fast.rmse_by_k(X, y, ks, folds, scaler=scaler) for folds in runs]


class Fitted(NamedTuple):
    knn: dict[int, list[float]]
    line: list[float]


def fitted(train: Data, queries: list[list[float]], ks: list[int]) -> Fitted:
    """Sections 1 and 6: what kNN, at each k, and the line predict."""
    line = fast.fit_ols(*train)
    return Fitted(Neighbours(train, queries, ks).predictions(), [float(line(x)) for x in queries])


def california_cv(xs: str, seed: int) -> Curve:
    """Section 7: 5-fold CV on the training rows alone."""
    (X, y), _ = slides_split(california(xs), "california")
    folds = splitting.k_fold(len(y), 5, seed)
    return fast.rmse_by_k(X, y, CALIFORNIA_KS, folds, scaler=scaling.standardize)


class Tested(NamedTuple):
    y: list[float]
    rmse: Curve
    y_hat: list[float]  # This and the rest are at the slides' k.
    tie_breaks: list[list[float]]
    tied_rows: int


def california_test(xs: str) -> Tested:
    """Section 7: refit to all the training rows, and predict the test rows."""
    train, test = slides_split(california(xs), "california")
    near, k = Neighbours(train, test.X, CALIFORNIA_KS), SLIDES_K[xs]
    y_hats = near.predictions()
    curve = {each_k: metrics.rmse(test.y, y_hat) for each_k, y_hat in y_hats.items()}
    tied_rows = sum(len(voters) > k for voters in near.voters(k))
    return Tested(test.y, curve, y_hats[k], near.tie_breaks(k), tied_rows)
