"""What is y likely to be at x? Ask the k nearest rows. (Lecture sections 1 and 6.)

The model is Y = f(X) + ε: a signal f, and noise. kNN assumes no shape for f, only that rows with
similar x have similar y. A small k follows every wiggle of the data and gives a complex f̂; a large
k averages the wiggles away and gives a simple one.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise

from ._arithmetic import tied, wants_fractions
from ._checks import (
    checked_data,
    checked_k,
    checked_labelled,
    checked_numbers,
    checked_query,
    checked_rows,
)
from ._types import Distance, Label, Number, Row, Rows
from .distance import euclidean


def nearest(X: Rows, x: Row, k: int, *, distance: Distance = euclidean) -> list[int]:
    """The indices of the k rows with the smallest dᵢ = distance(xᵢ, x), nearest first.

    The slides call this matching. Rows at equal distances stay in row order.

    >>> nearest([[1], [9], [4]], [5], k=2)
    [2, 0]
    """
    X = checked_rows(X)
    k = checked_k(k, len(X))
    d = _distances(X, x, distance)
    rows = range(len(X))
    for nearer, i in pairwise(sorted(rows, key=lambda i: d[i])):
        if tied(d[i], d[nearer]):
            d[i] = d[nearer]  # Otherwise rounding would decide their order.
    return sorted(rows, key=lambda i: d[i])[:k]


def votes(distances: Sequence[Number], k: int) -> dict[int, Fraction]:
    """Hand out k votes, as {row index: vote}: one to each of the k nearest rows.

    Rows tied with the k-th nearest share the votes that are left. Picking among them instead would
    let the order of the rows change the prediction.

    >>> votes([0, 2, 2, 5], k=2)
    {0: Fraction(1, 1), 1: Fraction(1, 2), 2: Fraction(1, 2)}
    """
    d_k = sorted(distances)[k - 1]
    inside = [i for i, d in enumerate(distances) if d < d_k and not tied(d, d_k)]
    on_edge = [i for i, d in enumerate(distances) if tied(d, d_k)]
    share = Fraction(k - len(inside), len(on_edge))
    return dict.fromkeys(inside, Fraction(1)) | dict.fromkeys(on_edge, share)


def fit(
    X: Rows, y: Sequence[Number], k: int, *, distance: Distance = euclidean
) -> Callable[[Row], Number]:
    """Regression: f̂(x) = (1/k) Σ yᵢ, over the k rows nearest to x.

    >>> f_hat = fit([[1], [2], [9]], [10, 20, 90], k=2)
    >>> f_hat([3])
    15.0
    """
    X, y = checked_data(X, y)
    k = checked_k(k, len(X))

    def f_hat(x: Row) -> Number:
        neighbours = votes(_distances(X, x, distance), k)
        average = sum(vote * Fraction(y[i]) for i, vote in neighbours.items()) / k
        return average if wants_fractions(y) else float(average)

    return f_hat


def fit_probabilities(
    X: Rows, labels: Sequence[Label], k: int, *, distance: Distance = euclidean
) -> Callable[[Row], dict[Label, Fraction]]:
    """Y given X = x: P̂(label | x) = (1/k) × the number of the k nearest rows with that label.

    >>> f_hat = fit_probabilities([[1], [2], [3], [9]], ["cat", "cat", "dog", "dog"], k=3)
    >>> {label: round(float(share), 2) for label, share in f_hat([2]).items()}
    {'cat': 0.67, 'dog': 0.33}
    """
    X, labels = checked_labelled(X, labels)
    k = checked_k(k, len(X))

    def f_hat(x: Row) -> dict[Label, Fraction]:
        shares = dict.fromkeys(sorted(set(labels)), Fraction(0))
        for i, vote in votes(_distances(X, x, distance), k).items():
            shares[labels[i]] += vote / k
        return shares

    return f_hat


def fit_classifier(
    X: Rows, labels: Sequence[Label], k: int, *, distance: Distance = euclidean
) -> Callable[[Row], Label]:
    """Classification: f̂(x) = the label with most votes among the k rows nearest to x.

    A tied vote goes to the label that sorts first.

    >>> f_hat = fit_classifier([[1], [2], [3], [9]], ["cat", "cat", "dog", "dog"], k=3)
    >>> f_hat([3])
    'cat'
    """
    probabilities = fit_probabilities(X, labels, k, distance=distance)

    def f_hat(x: Row) -> Label:
        shares = probabilities(x)
        return max(sorted(shares), key=lambda label: shares[label])

    return f_hat


def _distances(X: Rows, x: Row, distance: Distance) -> list[Number]:
    x = checked_query(x, len(X[0]))
    return checked_numbers([distance(x_i, x) for x_i in X], "distances")
