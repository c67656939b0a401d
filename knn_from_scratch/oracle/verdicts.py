"""Is this reply right?"""

import json
from typing import NamedTuple

from .accepted import Mismatch, Undecidable, match
from .cases import Case
from .exact import HARD, INVALID, ORDINARY, UNKNOWN, Expected, expect
from .protocol import Breakdown, Port, Reply, Request
from .tolerance import SINGLE

OUTCOMES = ("right", "wrong", "inexact", "lenient", "unsupported")
RIGHT, WRONG, INEXACT, LENIENT, UNSUPPORTED = OUTCOMES
FAULT_ON = {ORDINARY: WRONG, HARD: INEXACT, INVALID: LENIENT, UNKNOWN: LENIENT}
ANSWER, REFUSAL, NO_REFUSAL, MIXED_SD = "answer", "refusal", "no refusal", "mixed sd"


class Verdict(NamedTuple):
    outcome: str
    symptom: str = ""  # What kind of fault: one of those above, or a Breakdown's.
    problem: str = ""
    reply: Reply | None = None
    stderr: str = ""

    @property
    def broke_down(self) -> bool:
        return bool(self.symptom) and self.reply is None


Trial = tuple[Case, Verdict]


class Judge:
    """Judges a port's replies, and remembers the conventions that all so far have fitted."""

    def __init__(self, port: Port) -> None:
        self.port = port
        self.conventions: dict[str, set[str]] = {}

    def verdict(self, case: Case) -> Verdict:
        """Ask the port, and judge what comes back."""
        fault = FAULT_ON[case.expected.kind]
        try:
            reply = self.port.ask(case.request)
        except Breakdown as breakdown:
            return Verdict(fault, breakdown.symptom, str(breakdown), None, self.port.stderr)
        if "unsupported" in reply:
            return Verdict(UNSUPPORTED)
        if found := self._fault(case.request["op"], case.expected, reply):
            return Verdict(fault, *found, reply, self.port.stderr)
        return Verdict(RIGHT)

    def _fault(self, op: str, expected: Expected, reply: Reply) -> tuple[str, str] | None:
        if expected.kind == UNKNOWN:
            return NO_REFUSAL, f'the reply should be "unsupported": {expected.why_invalid}'
        if expected.kind == INVALID:
            return (
                None if "error" in reply else (NO_REFUSAL, f"not refused: {expected.why_invalid}")
            )
        if "error" in reply:
            return REFUSAL, f"valid input was refused: {json.dumps(reply['error']):.200}"
        try:
            sightings = list(match(expected.accepted, reply["result"]))
        except Mismatch as mismatch:
            return ANSWER, str(mismatch)
        if sightings:
            fitting = self.conventions.get(op, sightings[0]).intersection(*sightings)
            if op == "standardize" and not fitting:  # Ties may go differently each time; sd not.
                return MIXED_SD, "the sd divides by n in some places, and by n - 1 in others"
            self.conventions[op] = fitting
        return None


def single_precision_explains(request: Request, verdict: Verdict) -> bool | None:
    """Whether 32-bit floats could give this faulty reply, or None if there is no telling."""
    if verdict.symptom != ANSWER or verdict.reply is None:
        return False
    try:
        list(match(expect(request, SINGLE).accepted, verdict.reply["result"]))
    except Mismatch:
        return False
    except Undecidable:
        return None
    return True
