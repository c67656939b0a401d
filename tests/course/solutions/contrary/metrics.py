import math
import statistics
from fractions import Fraction
from operator import eq


def rmse(y, y_hat):
    return math.dist(y, y_hat) / math.sqrt(len(y))


def mse(y, y_hat):
    return rmse(y, y_hat) ** 2


correlation = statistics.correlation


def error_rate(y, y_hat):
    return 1 - Fraction(sum(map(eq, y, y_hat)), len(y))
