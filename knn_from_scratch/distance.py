"""How far apart are two rows? (Lecture section 6: more x's.)

To predict at x, kNN looks up the training rows that are most like x. A distance turns "like" into
one number, however many columns the rows have.
"""

from ._arithmetic import root_sum_of_squares, total
from ._checks import checked_pair
from ._types import Number, Row


def euclidean(a: Row, b: Row) -> float:
    """The straight-line distance: √(Σⱼ (aⱼ - bⱼ)²).

    >>> euclidean([0, 0], [3, 4])
    5.0
    """
    a, b = checked_pair(a=a, b=b)
    return root_sum_of_squares(a_j - b_j for a_j, b_j in zip(a, b, strict=True))


def manhattan(a: Row, b: Row) -> Number:
    """The distance walked along a grid of streets: Σⱼ |aⱼ - bⱼ|.

    Nothing is squared, so one large gap counts for less than it does in `euclidean`.

    >>> manhattan([0, 0], [3, 4])
    7.0
    """
    a, b = checked_pair(a=a, b=b)
    return total(abs(a_j - b_j) for a_j, b_j in zip(a, b, strict=True))
