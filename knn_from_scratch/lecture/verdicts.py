"""The rules that compare a figure of ours with one on the slides."""

from collections.abc import Sequence
from typing import NamedTuple

MATCHES, SPREAD, TIES, DIFFERS = "matches", "within spread", "within tie-breaks", "differs"
MEANINGS = {
    MATCHES: "ours rounds to the slide's printed digits, or bears out its words",
    SPREAD: "the slide's figure lies within the spread of ours over random splits",
    TIES: "the slide's figure lies within the range that breaking ties can give",
    DIFFERS: "none of those; a reason is given only if it reproduces the slide's figure",
}


class Claim(NamedTuple):
    name: str
    slide: str  # As printed, since the digits printed decide what matches.
    ours: float | str
    verdict: str
    note: str = ""


def figure(
    name: str,
    slide: str,
    ours: float,
    *,
    splits: Sequence[float] = (),
    tie_breaks: Sequence[float] = (),
    reason: tuple[str, float] | None = None,
) -> Claim:
    """Judge a number, given what other splits and tie-breaks gave, and what a `reason` would.

    >>> figure("cor", ".84", 0.8393).verdict, figure("cor", ".840", 0.8393).verdict
    ('matches', 'differs')
    >>> figure("best k", "35", 34, splits=[11, 49, 30])[3:]
    ('within spread', 'other splits give 11 to 49')
    """

    def covered_by(*values: float) -> bool:
        rounded = [round(value, decimals(slide)) for value in values]
        return min(rounded) <= float(slide.removeprefix("about ")) <= max(rounded)

    if covered_by(ours):
        return Claim(name, slide, ours, MATCHES)
    for verdict, what, values in (SPREAD, "splits", splits), (TIES, "tie-breaks", tie_breaks):
        if values and covered_by(*values):
            note = f"other {what} give {shown(min(values), slide)} to {shown(max(values), slide)}"
            return Claim(name, slide, ours, verdict, note)
    if reason and covered_by(reason[1]):
        return Claim(name, slide, ours, DIFFERS, f"{reason[0]} gives {shown(reason[1], slide)}")
    return Claim(name, slide, ours, DIFFERS, "no known reason")


def statement(name: str, slide: str, ours: float | str, holds: bool, note: str = "") -> Claim:
    """Judge something that the slides say in words."""
    return Claim(name, slide, ours, MATCHES if holds else DIFFERS, note)


def decimals(slide: str) -> int:
    """How many digits a slide prints after the point."""
    return len(slide.partition(".")[2])


def shown(value: float | str, slide: str = "") -> str:
    """A figure to four decimals, or to as many as the slide beside it has."""
    if isinstance(value, float):
        return f"{value:.{max(4, decimals(slide))}f}"
    return f"{value:,}" if isinstance(value, int) else value
