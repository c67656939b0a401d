"""Why are ports faster? The ninth chapter: the same answers, with less work.

The chapters measure every distance for every prediction, and start again for every k. Nothing here
is a cleverer formula. Each file finds work that is repeated or cannot matter, and leaves it out:

    index.py             most rows are too far away to measure
    neighbourhood.py     the 100 nearest rows already contain the 99 nearest
    tallies.py           equal rows need to be found only once
    knn.py               those three, as learners
    scales.py            a column can be rescaled in one sweep
    held_out.py          a fold's rows can be subtracted from the tallies
    shared_index.py      leaving out a row hardly moves the scaler, so one index can serve
    cross_validation.py  folds do not wait for one another
    ols.py               whole numbers add up sooner than fractions
    ols_folds.py         a fold's rows can be subtracted from XᵀX too

Fractions, and distances other than the Euclidean, are handed to the chapters as they are.
"""

from ._jobs import Executor
from .cross_validation import cv_labels, error_rate_by_k, rmse_by_k
from .knn import fit_and_predict, fit_classifier, fit_knn, fit_probabilities
from .ols import fit_ols
from .ols_folds import cv_ols

__all__ = [
    "Executor",
    "cv_labels",
    "cv_ols",
    "error_rate_by_k",
    "fit_and_predict",
    "fit_classifier",
    "fit_knn",
    "fit_ols",
    "fit_probabilities",
    "rmse_by_k",
]
