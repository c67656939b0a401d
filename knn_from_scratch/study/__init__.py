"""The lecture's method from end to end: what the `cv` and `predict` commands do.

plan.py         the user's choices: which k, which folds, which scale
choosing.py     k and the features, by cross-validation
models.py       kNN, the line and the plain guess, on rows that they have not seen
comparing.py    `cross_validate`: the choices, and how well each model then does
predicting.py   `predict`: fit on one table, and fill in another
"""

from .comparing import Report, cross_validate
from .plan import Plan
from .predicting import Predictions, predict

__all__ = ["Plan", "Predictions", "Report", "cross_validate", "predict"]
