"""The picture that chooses k: error against complexity."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle

from .. import cross_validation
from .axes import complexity, complexity_axis, linear_axis
from .plot import BLUE, FAINT, PENS, Plot, Point

Curve = Mapping[int, float]

FAR_ABOVE = 4  # A baseline this many times the curve's worst error would flatten the curve.


def by_complexity(curve: Curve) -> list[Point]:
    """The points (log(1/k), error) of a curve."""
    return [(complexity(k), curve[k]) for k in sorted(curve)]


def error_plot(
    title: str,
    y_label: str,
    curves: Mapping[str, Curve],
    *,
    room_for: Iterable[float] = (),
    behind: Sequence[Curve] = (),
) -> Plot:
    """Up to four named curves, with a diamond at each one's least, and faint ones behind."""
    ks = [k for curve in curves.values() for k in curve]
    errors = [error for curve in [*curves.values(), *behind] for error in curve.values()]
    plot = Plot(title, complexity_axis(ks), linear_axis(y_label, [*errors, *room_for]))
    for curve in behind:
        plot.line(by_complexity(curve), FAINT)
    for (name, curve), (colour, dash) in zip(curves.items(), PENS, strict=False):
        k = cross_validation.best_k(curve)
        plot.line(by_complexity(curve), colour, f"{name}: {curve[k]:#.3g} at k = {k}", dash)
        plot.marker((complexity(k), curve[k]), colour)
    return plot


def cv_curve(
    curve: Curve,
    *,
    best_k: int,
    title: str,
    y_label: str,
    baselines: Mapping[str, float],
) -> str:
    """An SVG document of {k: error}, with the best k marked and a level for each baseline."""
    ceiling = FAR_ABOVE * max(curve.values()) or float("inf")
    levels = [error for error in baselines.values() if error <= ceiling]
    plot = Plot(title, complexity_axis(curve), linear_axis(y_label, [*curve.values(), *levels]))
    plot.line(by_complexity(curve), BLUE, "kNN")
    best = f"best: {_figure(curve[best_k])} at k = {best_k}"
    for (name, error), (colour, dash) in zip(baselines.items(), cycle(PENS[1:]), strict=False):
        where = "" if error <= ceiling else " (off the scale)"
        plot.level(error, colour, f"{name}: {_figure(error)}{where}", dash)
    plot.marker((complexity(best_k), curve[best_k]), BLUE, best)
    return plot.svg(f"{y_label} for k from {min(curve)} to {max(curve)}; {best}.")


def _figure(error: float) -> str:
    return f"{error:,.0f}" if 1e3 <= error < 1e9 else f"{error:.4g}"
