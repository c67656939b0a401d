import heapq
from fractions import Fraction
from random import SystemRandom
from statistics import mean, multimode

from . import distance as distances

dice = SystemRandom()


def nearest(X, x, k, distance=distances.euclidean):
    if not 1 <= k <= len(X):
        raise ValueError("k is out of range")
    heap = [(distance(x, row), dice.random(), i) for i, row in enumerate(X)]
    return tuple(i for _, _, i in heapq.nsmallest(k, heap))


class _Model:
    def __init__(self, summary, X, y, k, distance):
        self.summary, self.k, self.distance = summary, k, distance
        self.X, self.y = tuple(map(tuple, X)), tuple(y)

    def __call__(self, x):
        return self.summary([self.y[i] for i in nearest(self.X, x, self.k, self.distance)])


def fit(X, y, k, distance=distances.euclidean):
    return _Model(mean, X, y, k, distance)


def fit_classifier(X, labels, k, distance=distances.euclidean):
    return _Model(lambda votes: dice.choice(multimode(votes)), X, labels, k, distance)


def fit_probabilities(X, labels, k, distance=distances.euclidean):
    def shares(votes):
        return {label: Fraction(votes.count(label), k) for label in set(labels)}

    return _Model(shares, X, labels, k, distance)
