from functools import partial


def _minkowski(a, b, power):
    return sum(abs(u - v) ** power for u, v in zip(a, b, strict=True)) ** (1 / power)


euclidean = partial(_minkowski, power=2)
manhattan = partial(_minkowski, power=1)
