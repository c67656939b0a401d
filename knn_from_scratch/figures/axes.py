"""Axes: what range to show, and where its round numbers are."""

import math
import sys
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import NamedTuple

MOST_STEPS = 7
MARGIN = 0.04  # Of the range, at each end, so that no mark sits on the frame.
DIGIT = 0.023  # The share of an axis that one digit of a tick takes up.
NARROWEST = 1e-4  # Of the values' size. A narrower range would need more digits than fit a tick.


class Axis(NamedTuple):
    label: str
    low: float
    high: float
    ticks: Mapping[float, str]
    top_ticks: Mapping[float, str]  # A second reading of an x axis, above the plot.

    def share(self, value: float) -> float:
        """How far along the axis a value lies, from 0 to 1."""
        return (value - self.low) / (self.high - self.low)

    def widened(self, length: float) -> "Axis":
        """An axis of this length about the same middle."""
        middle = (self.low + self.high) / 2
        return _between(self.label, middle - length / 2, middle + length / 2)


def round_ticks(low: float, high: float) -> list[float]:
    """The multiples between low and high of one step: 1, 2 or 5 times a power of ten.

    >>> round_ticks(0.07, 0.52)
    [0.1, 0.2, 0.3, 0.4, 0.5]
    """
    start, end = Decimal(str(low)), Decimal(str(high))  # In floats, 3 × 0.1 is not round.
    least_step = (end - start) / MOST_STEPS
    steps = (Decimal(digit).scaleb(least_step.adjusted()) for digit in (1, 2, 5, 10))
    step = next(step for step in steps if step >= least_step)
    return [float(i * step) for i in range(math.ceil(start / step), math.floor(end / step) + 1)]


def linear_axis(label: str, values: Iterable[float]) -> Axis:
    """An axis that holds all the values, with a little room to spare."""
    values = list(values)
    low, high = min(values), max(values)
    size = max(-low, high) if max(-low, high) >= sys.float_info.min else 1
    room = MARGIN * (high - low if high - low > NARROWEST * size else size)
    return _between(label, low - room, high + room)


def complexity(k: int) -> float:
    """log(1/k), the slides' measure: fewer neighbours make a more complex fit."""
    return -math.log(k)


def complexity_axis(ks: Iterable[int]) -> Axis:
    """An axis of log(1/k), with k itself along the top."""
    ks = list(ks)
    least, most = min(ks), max(ks)
    if most < 10 * least:
        round_ks = [int(k) for k in round_ticks(least, most + 0.5) if k.is_integer()]
    else:
        digits = (1, 2, 5) if most <= 300 * least else (1,)
        round_ks = [digit * 10**power for power in range(len(str(most))) for digit in digits]
    axis = linear_axis("complexity, log(1/k)", map(complexity, ks))
    top_ticks, free_from = {}, 1.0
    for k in [k for k in round_ks if least <= k <= most] or [least]:
        place = axis.share(complexity(k))
        if place <= free_from:  # Else its label would run into the last one.
            top_ticks[complexity(k)] = str(k)
            free_from = place - DIGIT * (len(str(k)) + 1)
    return axis._replace(top_ticks=top_ticks)


def _between(label: str, low: float, high: float) -> Axis:
    ticks = {tick: f"{tick:,.9g}".replace("-", "\N{MINUS SIGN}") for tick in round_ticks(low, high)}
    return Axis(label, low, high, ticks, top_ticks={})
