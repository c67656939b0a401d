"""Why are ports faster? The ninth chapter: the same answers, with less work.

The chapters measure every distance for every prediction, and start again for every k. Nothing here
is a cleverer formula. Each file finds work that is repeated or cannot matter, and leaves it out:

    index.py             most rows are too far away to measure
    neighbourhood.py     the 100 nearest rows already contain the 99 nearest
    tallies.py           equal rows need to be found only once
    knn.py               those three, as learners
    scales.py            leaving out a row hardly moves the scaler
    held_out.py          so one index can serve all the folds of leave-one-out
    cross_validation.py  folds do not wait for one another
    ols.py               XᵀX is a sum over rows, so a fold's rows can be subtracted from it

Fractions, and distances other than the Euclidean, are handed to the chapters as they are.
"""

from .cross_validation import cv_labels, error_rate_by_k, rmse_by_k
from .knn import fit_and_predict, fit_classifier, fit_knn, fit_probabilities
from .ols import cv_ols, fit_ols, ols_coefficients

__all__ = [
    "cv_labels",
    "cv_ols",
    "error_rate_by_k",
    "fit_and_predict",
    "fit_classifier",
    "fit_knn",
    "fit_ols",
    "fit_probabilities",
    "ols_coefficients",
    "rmse_by_k",
]
