"""Name the mistake behind wrong answers, from the catalogue that the course uses."""

from collections import Counter
from typing import Any

from .. import scaling
from ..course.mistakes import hint_for
from .accepted import Mismatch, match
from .cases import Case
from .protocol import Request
from .verdicts import ANSWER, Trial

LARGEST = 1500  # Characters of JSON. The catalogue replays each mistake with the plain chapters.
WITNESSES = 5


def likely_mistake(faults: list[Trial]) -> str | None:
    """The hint that fits most of a few faults. Tiny requests fit too many, so larger ones speak."""
    answers = [
        (case, verdict.reply["result"])
        for case, verdict in sorted(faults, key=lambda trial: trial[0].size)
        if verdict.symptom == ANSWER and verdict.reply and case.size <= LARGEST
    ]
    hints = Counter(_hint_for_all_queries(*answer) for answer in answers[-WITNESSES:])
    return max(hints, key=hints.__getitem__, default=None)


def _hint_for_all_queries(case: Case, result: Any) -> str | None:
    """The hint of a known mistake that gives every wrong part of this result."""
    queries = case.request.get("queries")
    if not queries:
        return _hint(case.request, None, result)
    if not isinstance(result, list) or len(result) != len(queries):
        return None
    hints = set()
    for x, accepted, answer in zip(queries, case.expected.accepted, result, strict=True):
        try:
            list(match(accepted, answer))
        except Mismatch:
            hints.add(_hint(case.request, x, answer))
    return hints.pop() if len(hints) == 1 else None


def _hint(request: Request, x: Any, answer: Any) -> str | None:
    """Put the request, for one query x, in the terms of the chapter's function."""
    X, y, k = map(request.get, ("X", "y", "k"))
    if request["op"] == "cv_rmse":
        arguments = (X, y, [k], request["folds"], scaling.BY_NAME[request["scale"]])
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
