"""Name the mistake behind a wrong answer, from the catalogue that the course uses."""

from typing import Any

from .. import scaling
from ..course.mistakes import hint_for
from .accepted import Mismatch, match
from .exact import expect
from .protocol import Request

SCALERS = {"none": None, "min-max": scaling.min_max, "standardize": scaling.standardize}


def likely_mistake(request: Request, result: Any) -> str | None:
    """The hint of a known mistake that gives every wrong part of this result.

    >>> likely_mistake({"op": "rmse", "y": [10, 20], "y_hat": [11, 13]}, 25)
    'This is the MSE: take its root.'
    """
    if "queries" not in request:
        return _hint(request, None, result)
    if not isinstance(result, list) or len(result) != len(request["queries"]):
        return None
    hints = set()
    for x, accepted, answer in zip(
        request["queries"], expect(request).accepted, result, strict=True
    ):
        try:
            list(match(accepted, answer))
        except Mismatch:
            hints.add(_hint(request, x, answer))
    return hints.pop() if len(hints) == 1 else None


def _hint(request: Request, x: Any, answer: Any) -> str | None:
    """Put the request, for one query x, in the terms of the chapter's function."""
    X, y, k = map(request.get, ("X", "y", "k"))
    if request["op"] == "cv_rmse":
        arguments = (X, y, [k], request["folds"], SCALERS[request["scale"]])
        return hint_for("cross_validation.rmse_by_k", arguments, {k: answer})
    function, *question = {
        "euclidean": ["distance.euclidean", request.get("a"), request.get("b")],
        "min_max": ["scaling.min_max", X, x],
        "standardize": ["scaling.standardize", X, x],
        "nearest": ["knn.nearest", X, x, k],
        "knn": ["knn.fit", X, y, k, x],
        "knn_classify": ["knn.fit_classifier", X, y, k, x],
        "ols": ["ols.coefficients", X, y],
        "rmse": ["metrics.rmse", y, request.get("y_hat")],
        "k_fold": ["splitting.k_fold", *map(request.get, ("n", "n_folds", "seed"))],
    }[request["op"]]
    return hint_for(function, question, answer)
