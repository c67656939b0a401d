"""What counts as right when rows are equally near: any way to break the tie, or sharing."""

from itertools import combinations
from statistics import fmean


def farness(a, b):
    """Grows with the straight-line distance, and on the laws' grids is never rounded."""
    return sum((a_j - b_j) ** 2 for a_j, b_j in zip(a, b, strict=True))


def fair_picks(X, x, k, far=farness):
    """Of all the ways to pick k rows, those that pass over no nearer row."""
    d = [far(x_i, x) for x_i in X]
    return [
        pick
        for pick in combinations(range(len(X)), k)
        if all(d[i] <= d[j] for i in pick for j in range(len(X)) if j not in pick)
    ]


def right_means(y, picks):
    """The mean y of each pick. Last comes the mean of those means, which is sharing."""
    means = [fmean(y[i] for i in pick) for pick in picks]
    return [*means, fmean(means)]


def right_shares(labels, picks):
    """Likewise for each label's share of the vote."""
    shares = {c: right_means([label == c for label in labels], picks) for c in sorted(set(labels))}
    return [dict(zip(shares, way, strict=True)) for way in zip(*shares.values(), strict=True)]
