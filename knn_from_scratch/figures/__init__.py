"""SVG plots: two axes from `axes`, marks on a `Plot`, and ready-made `curves` of error."""

from .axes import Axis, complexity, complexity_axis, linear_axis
from .curves import by_complexity, cv_curve, error_plot
from .plot import Plot

__all__ = [
    "Axis",
    "Plot",
    "by_complexity",
    "complexity",
    "complexity_axis",
    "cv_curve",
    "error_plot",
    "linear_axis",
]
