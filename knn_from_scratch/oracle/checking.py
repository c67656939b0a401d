"""A whole check: put the cases to the port, then look into what went wrong."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from .cases import Case
from .findings import investigate
from .hints import likely_mistake
from .protocol import HANG, Port
from .report import Report, failing_outcomes
from .verdicts import WRONG, Judge, Trial, single_precision_explains

# Each of these costs a restart, and a hang a whole timeout too.
MOST_HANGS, MOST_BREAKDOWNS = 3, 10
SINGLE_PRECISION = (
    "This is right to single precision only: use 64-bit floats, print them in full, and add no "
    "epsilon to a divisor or a diagonal."
)
FLUSH = (
    "The port did not answer its first request. Does it flush its output after each reply, and "
    "read one line at a time? If it is only slow to start, raise --timeout."
)


def check(
    port: Port,
    cases: Iterable[Case],
    *,
    seed: int | None,
    strict: bool = False,
    progress: Callable[[str], None] = lambda message: None,
) -> Report:
    """The report on a port. `seed` is the cases' own, or None if they are not ours."""
    judge = Judge(port)
    trials: list[Trial] = []
    stopped = None
    for case in cases:
        progress(case.id)
        trials.append((case, judge.verdict(case)))
        if trials[-1][1].broke_down and (stopped := _reason_to_stop(trials)):
            break

    faults: dict[tuple[str, str], list[Trial]] = defaultdict(list)
    for case, verdict in trials:
        if verdict.outcome in failing_outcomes(strict):
            faults[case.request["op"], verdict.outcome].append((case, verdict))

    options: dict[str, Any] = {"strict": strict} | ({} if seed is None else {"seed": seed})
    findings, single_precision = [], []
    for (op, outcome), alike in faults.items():
        progress(f"shrinking a case of {op}")
        (case, verdict), only_rounding = _most_telling(alike)
        only_rounding &= outcome == WRONG  # On hard input, single precision would explain anything.
        if only_rounding:
            single_precision.append(op)
        before = trials[: trials.index((case, verdict))]
        history = [each for each, its_verdict in before if not its_verdict.broke_down]
        mistake = SINGLE_PRECISION if only_rounding else likely_mistake(alike)
        findings.append(investigate(port, [*history, case], verdict, mistake, options))
    return Report(seed, strict, trials, judge.conventions, single_precision, findings, stopped)


def _reason_to_stop(trials: list[Trial]) -> str | None:
    breakdowns = [verdict for _, verdict in trials if verdict.broke_down]
    if trials[0][1].symptom == HANG:
        return FLUSH
    if sum(verdict.symptom == HANG for verdict in breakdowns) >= MOST_HANGS:
        return f"The port hung {MOST_HANGS} times. If it is only slow, raise --timeout."
    if sum(verdict.outcome == WRONG for verdict in breakdowns) >= MOST_BREAKDOWNS:
        return f"The port broke down {MOST_BREAKDOWNS} times on ordinary input."
    return None


def _most_telling(faults: list[Trial]) -> tuple[Trial, bool]:
    """The smallest fault beyond single precision. If there is none, the smallest, and True."""
    by_size = sorted(faults, key=lambda trial: trial[0].size)
    explained = []
    for case, verdict in by_size:
        explained.append(single_precision_explains(case.request, verdict))
        if explained[-1] is False:
            return (case, verdict), False
    return by_size[0], any(explained)
