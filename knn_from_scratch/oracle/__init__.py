"""Is this port right? The oracle knows every right answer, and not only its own.

    protocol, program, functions    how to talk to a port, in a subprocess or in this one
    exact                           the right answers to a request, which rest on:
      distances, neighbours           who may vote, given ties and near-ties
      tolerance                       how much rounding the input's conditioning allows
      accepted                        sets of answers, and whether a result is in one
    samples, recipes, cases         what to ask
    verdicts, checking, report      one reply judged, all of them, and the outcome
    findings, shrinking, hints      a fault made small, named and replayable
    strategies                      requests for Hypothesis

Nothing here imports `fast`, so `fast` can be checked like any other port.
"""

from collections.abc import Sequence
from typing import Any

from .cases import Case, draw_cases, export
from .checking import check
from .functions import Functions
from .program import Program
from .protocol import Request
from .report import Report

__all__ = [
    "Case",
    "Functions",
    "Program",
    "Report",
    "assert_right",
    "check",
    "draw_cases",
    "export",
]


def assert_right(
    *,
    requests: Sequence[Request] = (),
    strict: bool = False,
    seed: int = 0,
    only: Sequence[str] = (),
    skip: Sequence[str] = (),
    **operations: Any,
) -> Report:
    """Check functions or scikit-learn-style estimators, each named by its operation.

    A function takes its request's values in order, as in `knn(X, y, k, queries)`, and refuses by
    raising ValueError. `requests`, if given, take the place of the oracle's cases. Returns the
    report, or raises AssertionError with its text.

    >>> import math
    >>> assert_right(euclidean=math.dist).counts["euclidean"]["wrong"]
    0
    """
    __tracebackhide__ = True  # pytest then shows the caller's line, and the report.
    port = Functions(operations)
    if requests:
        report = check(port, map(Case.of, requests), seed=None, strict=strict)
    else:
        cases = draw_cases(seed, only or list(operations), skip)
        report = check(port, cases, seed=seed, strict=strict)
    if not report.passed:
        raise AssertionError(f"the port is not right\n\n{report}")
    return report
