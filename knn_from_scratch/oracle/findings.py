"""From a fault to something that the port's author can act on: small, named and replayable."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from .accepted import Undecidable, describe
from .cases import Case
from .exact import HARD, ORDINARY, expect
from .protocol import HANG, Port, Request
from .shrinking import shorter_histories, shrink, smaller_requests
from .verdicts import ANSWER, Judge, Verdict, single_precision_explains

SHRINKING_SECONDS = 2
LARGEST_TO_PASTE = 4000  # Characters of JSON.


class Finding(NamedTuple):
    """One fault in full. A fresh port that is sent `earlier` and then `request` shows it."""

    id: str
    reason: str
    outcome: str
    problem: str
    earlier: list[Request]
    request: Request
    received: str | None
    right: str
    mistake: str | None
    stderr: str
    replay: str


def investigate(
    port: Port, history: list[Case], verdict: Verdict, mistake: str | None, options: dict[str, Any]
) -> Finding:
    """The finding for history's last case.

    `options` are the check's own, and have a seed unless the user gave the requests.
    """
    case = history[-1]
    needed = small = history
    if "seed" in options:
        needed, small, verdict = _Reproducer(port, case, verdict).minimal(history)
    *earlier, request = [each.request for each in small]
    if "seed" in options and sum(each.size for each in small) > LARGEST_TO_PASTE:
        replay = port.replay(**options, only=[each.id for each in needed])
    else:
        replay = port.replay(strict=options["strict"], requests=[*earlier, request])
    accepted = small[-1].expected.accepted
    return Finding(
        id=case.id,
        reason=case.reason,
        outcome=verdict.outcome,
        problem=verdict.problem,
        earlier=earlier,
        request=request,
        received=json.dumps(verdict.reply) if verdict.reply else None,
        right=describe(accepted) if accepted else "no result",
        mistake=mistake if verdict.symptom == ANSWER and not earlier else None,
        stderr=verdict.stderr,
        replay=replay,
    )


class _Reproducer:
    """Asks the port again, in search of the same kind of fault."""

    def __init__(self, port: Port, case: Case, verdict: Verdict) -> None:
        self.port, self.case, self.verdict = port, case, verdict
        self.gross = single_precision_explains(case.request, verdict) is False
        self.latest = verdict  # On the last conversation that showed the fault.

    def minimal(self, history: list[Case]) -> tuple[list[Case], list[Case], Verdict]:
        """The cases that the fault needs, the same made smaller, and the verdict on those."""
        if self.verdict.symptom == HANG:  # Every attempt would take a whole timeout.
            return [self.case], [self.case], self.verdict
        same_op = [each for each in history if each.request["op"] == self.case.request["op"]]
        needed = next(filter(self.fails, ([self.case], same_op[-2:], same_op, history)), None)
        if needed is None:
            problem = f"{self.verdict.problem} (asked again, the port did not repeat this)"
            return [self.case], [self.case], self.verdict._replace(problem=problem)
        needed = shrink(needed, shorter_histories, self.fails, SHRINKING_SECONDS)
        if self.case.expected.kind not in (ORDINARY, HARD):
            return needed, needed, self.latest

        # Restarts are slow, so first try without them, and confirm the outcome with one.
        unshrunk = self.latest
        if len(needed) == 1:
            small = shrink(needed, _smaller, self.fails_now, SHRINKING_SECONDS)
            if self.fails(small):
                return needed, small, self.latest
        self.latest = unshrunk
        small = shrink(needed, _smaller, self.fails, SHRINKING_SECONDS)
        return needed, small, self.latest

    def fails(self, conversation: list[Case]) -> bool:
        self.port.reset()
        return self.fails_now(conversation)

    def fails_now(self, conversation: list[Case]) -> bool:
        judge = Judge(self.port)
        *_, verdict = [judge.verdict(each) for each in conversation]
        if (verdict.outcome, verdict.symptom) != (self.verdict.outcome, self.verdict.symptom):
            return False
        if self.gross and single_precision_explains(conversation[-1].request, verdict):
            return False  # That is a lesser fault than the one that we set out with.
        self.latest = verdict
        return True


def _smaller(conversation: list[Case]) -> Iterator[list[Case]]:
    """A stale cache shows only while the requests keep one shape, so all of them are cut alike."""
    for cut in zip(*(smaller_requests(case.request) for case in conversation), strict=False):
        try:
            pairs = zip(conversation, cut, strict=True)
            smaller = [case._replace(request=new, expected=expect(new)) for case, new in pairs]
        except Undecidable:
            continue
        if [c.expected.kind for c in smaller] == [c.expected.kind for c in conversation]:
            yield smaller
