"""The lecture's results, for a terminal and for a program."""

import textwrap
from collections import Counter
from contextlib import suppress
from typing import Any

from .sections import Section
from .verdicts import MEANINGS, shown

HEADING = """\
Introduction to Predictive Models, the Bias-Variance Tradeoff, Cross Validation
A lecture by Carlos Carvalho, Mladen Kolar and Rob McCulloch, replayed.

Sections 1 to 6 predict house values (medv) in Boston. Section 7 predicts their
log in California from location (LL), with income (LLI), and from all 8 x's (A).
Ours are on standardized x's, and "4 x's" are nox, rm, ptratio and lstat."""
ROW = "  {:<35}{:>12}{:>11}  {}"


def as_text(lecture: list[Section]) -> str:
    """Section by section, the slides' figures beside ours, and then our other findings."""
    lines = [HEADING]
    for number, title, claims, findings in lecture:
        columns = ("slide", "ours", "verdict") if claims else ("", "ours", "")
        lines += ["", ROW.format(f"{number}. {title}  ".ljust(37), *columns).strip()]
        for name, slide, ours, verdict, note in claims:
            lines.append(ROW.format(name, slide, shown(ours, slide), verdict))
            lines += textwrap.wrap(note, 80, initial_indent=" " * 6, subsequent_indent=" " * 6)
        for name, values in findings:
            lines.append(f"  {name} {', '.join(map(shown, values)):>{57 - len(name)}}")
    counts = Counter(claim.verdict for section in lecture for claim in section.claims)
    lines += ["", f"{counts.total()} claims:"]
    for verdict, meaning in MEANINGS.items():
        line = f"{counts[verdict]:>4} {verdict}: {meaning}"
        lines += textwrap.wrap(line, 80, subsequent_indent=" " * 5)
    return "\n".join(lines)


def as_json(lecture: list[Section]) -> dict[str, list[dict[str, Any]]]:
    """The same results, at full precision."""
    return {
        "claims": [
            {"section": section.number, **claim._asdict(), "slide": _number_or_words(claim.slide)}
            for section in lecture
            for claim in section.claims
        ],
        "findings": [
            {"section": section.number, **finding._asdict()}
            for section in lecture
            for finding in section.findings
        ],
    }


def _number_or_words(slide: str) -> float | str:
    with suppress(ValueError):
        return int(slide) if slide.isdigit() else float(slide)
    return slide
