"""Why is the best model neither the simplest nor the most complex? (Lecture section 4.)

Another training set would have given another f̂. Over many of them, the squared error in
predicting a new Y = f(x) + ε has three parts:

    E[(Y - f̂(x))²] = (E[f̂(x)] - f(x))² + E[(f̂(x) - E[f̂(x)])²] + Var(ε)
                           bias²                variance          noise

A complex model (small k) is right on average but jumps about: little bias, much variance. A simple
one (large k) is steady but off the mark. No model can touch the noise.
"""

from collections.abc import Sequence

from ._arithmetic import mean, square
from ._checks import checked_list, checked_number, checked_numbers
from ._types import Learner, Number, Row, Rows


def decompose(
    learner: Learner,
    training_sets: Sequence[tuple[Rows, Sequence[Number]]],
    x: Row,
    f_x: Number,
) -> tuple[Number, Number]:
    """(bias², variance) of the learner's predictions at x, where the true f(x) is f_x.

    Each of the m training sets (X, y) gives one prediction f̂ₛ(x). With f̄ for their mean,

        bias² = (f̄ - f(x))²        variance = (1/m) Σₛ (f̂ₛ(x) - f̄)²

    >>> def first_y(X, y):
    ...     return lambda x: y[0]
    >>> decompose(first_y, [([[0]], [4]), ([[0]], [8])], x=[0], f_x=5)
    (1.0, 4.0)
    """
    training_sets = checked_list(training_sets, "training_sets")
    x, f_x = checked_numbers(x, "x"), checked_number(f_x, "f_x")
    predictions = [learner(X, y)(x) for X, y in training_sets]
    predictions = checked_numbers(predictions, "the learner's predictions")
    f_bar = mean(predictions)
    bias_squared = square(f_bar - f_x)
    variance = mean([square(f_hat_x - f_bar) for f_hat_x in predictions])
    return bias_squared, variance
