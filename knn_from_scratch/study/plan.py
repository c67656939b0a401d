"""The user's choices, and the folds and values of k that follow from them."""

from collections.abc import Sequence
from typing import NamedTuple

from .. import scaling, splitting
from .._checks import checked_ks, checked_whole, smallest_training_set
from .._types import Scaler

USUAL_FOLDS = 10
USUAL_LARGEST_K = 100

Split = list[list[int]]  # The folds of one round of cross-validation.


class Plan(NamedTuple):
    """How to cross-validate. The fields are the commands' options."""

    ks: Sequence[int] | None = None
    folds: int | str | None = None  # A number, or "loo".
    repeats: int = 1
    seed: int = 0
    scale: str = "standardize"

    @property
    def scaler(self) -> Scaler | None:
        """The chapter's function that `scale` names."""
        if self.scale not in scaling.BY_NAME:
            raise ValueError(
                f"scale must be one of {', '.join(scaling.BY_NAME)}, not {self.scale!r}"
            )
        return scaling.BY_NAME[self.scale]

    def splits(self, n: int) -> list[Split]:
        """The folds of each repeat. Leave-one-out has nothing to shuffle, so it is done once.

        >>> Plan(repeats=5).splits(3)
        [[[0], [1], [2]]]
        """
        if n < 2:
            raise ValueError("cross-validation needs at least 2 rows")
        repeats = checked_whole(self.repeats, "--repeats", 1)
        first_seed = checked_whole(self.seed, "--seed", 0)
        wanted = min(USUAL_FOLDS, n) if self.folds is None else self.folds
        wanted = n if wanted == "loo" else wanted
        n_folds = checked_whole(wanted, "--folds", 2, n, "the number of rows")
        if n_folds == n:
            return [splitting.leave_one_out(n)]
        return [splitting.k_fold(n, n_folds, first_seed + repeat) for repeat in range(repeats)]

    def ks_for(self, folds: Split) -> list[int]:
        """The values of k to try, in order.

        >>> Plan().ks_for([[0, 3], [1, 4], [2]])
        [1, 2, 3]
        """
        if self.ks is None:
            return list(range(1, min(USUAL_LARGEST_K, smallest_training_set(folds)) + 1))
        return sorted(set(checked_ks(self.ks, folds)))
