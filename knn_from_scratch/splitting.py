"""Where do rows that the model has never seen come from? (Lecture sections 3 and 5.)

We hide some of our own. These functions deal in row indices, so one split serves X, y and every
model that is to be compared. They shuffle first, because files are often sorted.
"""

from random import Random

from ._checks import checked_whole


def train_test(n: int, n_train: int, seed: int) -> tuple[list[int], list[int]]:
    """Split the rows 0, ..., n - 1 at random into n_train to learn from and the rest to test on.

    The same seed gives the same split.

    >>> train, test = train_test(5, n_train=3, seed=0)
    >>> len(train), len(test), sorted(train + test)
    (3, 2, [0, 1, 2, 3, 4])
    """
    n = checked_whole(n, "n", 2)
    n_train = checked_whole(n_train, "n_train", 1, n - 1, "a row must be left to test on")
    rows = _shuffled(n, seed)
    return sorted(rows[:n_train]), sorted(rows[n_train:])


def k_fold(n: int, n_folds: int, seed: int) -> list[list[int]]:
    """Shuffle the rows 0, ..., n - 1 and deal them like cards into n_folds folds.

    Each row is in one fold, and sizes differ by at most one. The same seed gives the same folds.

    >>> folds = k_fold(5, n_folds=2, seed=0)
    >>> sorted(len(fold) for fold in folds), sorted(i for fold in folds for i in fold)
    ([2, 3], [0, 1, 2, 3, 4])
    """
    n = checked_whole(n, "n", 2)
    n_folds = checked_whole(n_folds, "n_folds", 2, n, "the number of rows")
    rows = _shuffled(n, seed)
    return [sorted(rows[fold::n_folds]) for fold in range(n_folds)]


def leave_one_out(n: int) -> list[list[int]]:
    """n folds of one row each. Nothing is left to chance, so there is no seed.

    >>> leave_one_out(3)
    [[0], [1], [2]]
    """
    n = checked_whole(n, "n", 2)
    return [[i] for i in range(n)]


def _shuffled(n: int, seed: int) -> list[int]:
    # Python promises the same random() for a seed in every version. It does not for shuffle().
    generator = Random(checked_whole(seed, "seed", 0))
    return sorted(range(n), key=lambda _: generator.random())
