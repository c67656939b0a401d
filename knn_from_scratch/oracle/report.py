"""What a check found, as text and as JSON."""

import json
import textwrap
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from .cases import VERSION
from .findings import LARGEST_TO_PASTE, Finding
from .verdicts import INEXACT, LENIENT, OUTCOMES, RIGHT, UNSUPPORTED, WRONG, Trial

MOST_LISTED = 6
MEANINGS = {
    WRONG: "Wrong, on ordinary input:",
    INEXACT: "Inexact, on hard input (fails with --strict):",
    LENIENT: "Lenient, on invalid input (fails with --strict):",
}


def failing_outcomes(strict: bool) -> tuple[str, ...]:
    return (WRONG, INEXACT, LENIENT) if strict else (WRONG,)


class Report(NamedTuple):
    """`str(report)` is the text that `check` prints."""

    seed: int | None
    strict: bool
    trials: list[Trial]
    fitting: dict[str, set[str]]  # By operation, the conventions that every answer fitted.
    single_precision: list[str]
    findings: list[Finding]
    stopped: str | None

    @property
    def passed(self) -> bool:
        return not self.findings and not self.supports_nothing

    @property
    def supports_nothing(self) -> bool:
        valid = [trial for trial in self.trials if not trial[0].expected.why_invalid]
        return all(verdict.outcome == UNSUPPORTED for _, verdict in valid or self.trials)

    @property
    def counts(self) -> dict[str, dict[str, int]]:
        """{operation: {outcome: number of cases}}."""
        tally = Counter((case.id.split("/")[0], verdict.outcome) for case, verdict in self.trials)
        return {op: {outcome: tally[op, outcome] for outcome in OUTCOMES} for op, _ in tally}

    @property
    def conventions(self) -> dict[str, str]:
        """{operation: the habit that all its answers follow}."""
        return {
            op: " or ".join(sorted(names)) or "ties go to some of the tied rows"
            for op, names in self.fitting.items()
        }

    def faults(self, outcome: str) -> dict[str, str]:
        """{case id: problem}."""
        return {case.id: v.problem for case, v in self.trials if v.outcome == outcome}

    def as_json(self) -> dict[str, Any]:
        return {
            "passed": self.passed,
            "summary": self._summary(),
            "version": VERSION,
            "seed": self.seed,
            "strict": self.strict,
            "counts": self.counts,
            "conventions": self.conventions,
            "single_precision": self.single_precision,
            **{outcome: self.faults(outcome) for outcome in MEANINGS},
            "findings": [finding._asdict() for finding in self.findings],
            "stopped": self.stopped,
        }

    def __str__(self) -> str:
        sections = [*map(_in_full, self.findings), *map(self._listed, MEANINGS), self._table()]
        return "\n\n".join(filter(None, [*map("\n".join, sections), self._summary()]))

    def _listed(self, outcome: str) -> Iterator[str]:
        faults = self.faults(outcome)
        if faults:
            yield MEANINGS[outcome]
        for case_id in list(faults)[:MOST_LISTED]:
            yield f"  {case_id}: {faults[case_id]}"
        if len(faults) > MOST_LISTED:
            yield f"  and {len(faults) - MOST_LISTED} more, which --json lists"

    def _table(self) -> Iterator[str]:
        yield f"{'operation':12}  {'  '.join(OUTCOMES)}  convention"
        for op, counts in self.counts.items():
            cells = "  ".join(f"{counts[outcome]:{len(outcome)}}" for outcome in OUTCOMES)
            yield f"{op:12}  {cells}  {self.conventions.get(op, '')}".rstrip()

    def _summary(self) -> str:
        tally = Counter(verdict.outcome for _, verdict in self.trials)
        totals = ", ".join(f"{tally[o]} {o}" for o in OUTCOMES if tally[o] or o == RIGHT)
        source = "" if self.seed is None else f" (cases version {VERSION}, seed {self.seed})"
        lines = [f"{'PASSED' if self.passed else 'FAILED'}: {totals}{source}."]
        if self.supports_nothing:
            lines.append("The port supports nothing that it was asked.")
        if self.single_precision:
            lines.append(f"Right to single precision only: {', '.join(self.single_precision)}.")
        if self.stopped:
            lines.append(f"Stopped early. {self.stopped}")
        return "\n".join(lines)


def _in_full(finding: Finding) -> Iterator[str]:
    yield f"{finding.outcome.upper()} {finding.id}: {finding.problem}"
    for label, text in [
        ("case", finding.reason),
        *(("earlier", json.dumps(request)) for request in finding.earlier[-MOST_LISTED:]),
        ("request", json.dumps(finding.request)),
        ("received", finding.received),
        ("right", finding.right),
        ("likely", finding.mistake),
        ("stderr", textwrap.indent(finding.stderr, " " * 12).strip()),
    ]:
        if text:
            too_long = len(text) > LARGEST_TO_PASTE
            yield f"  {label:10}" + (f"{text[:300]}... (--json has it all)" if too_long else text)
    yield f"  {'replay':10}{finding.replay}"
