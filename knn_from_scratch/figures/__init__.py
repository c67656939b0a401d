"""SVG plots: two axes from `axes`, marks on a `Plot`, and the ready-made `cv_curve`."""

from .axes import Axis, complexity, complexity_axis, linear_axis
from .curves import cv_curve
from .plot import Plot

__all__ = ["Axis", "Plot", "complexity", "complexity_axis", "cv_curve", "linear_axis"]
