import math


def euclidean(a, b):
    total = 0
    for j in range(len(a)):
        total += (a[j] - b[j]) ** 2
    return math.sqrt(total)


def manhattan(a, b):
    return sum(abs(a[j] - b[j]) for j in range(len(a)))
