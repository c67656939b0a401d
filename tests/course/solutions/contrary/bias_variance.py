from fractions import Fraction
from statistics import mean


def decompose(learner, training_sets, x, f_x):
    misses = [Fraction(learner(*pair)(tuple(x))) - Fraction(f_x) for pair in training_sets]
    bias_squared = mean(misses) ** 2
    return [bias_squared, mean(miss**2 for miss in misses) - bias_squared]
