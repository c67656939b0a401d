"""Names for the things that the chapters pass around."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

Number = float | Fraction  # To a type checker, an int is a float too.
Label = Any  # Anything that can be hashed and sorted; usually a string.

Row = Sequence[Number]
Rows = Sequence[Row]
Folds = Sequence[Sequence[int]]

Distance = Callable[[Row, Row], Number]
Rescale = Callable[[Row], list[Number]]
Scaler = Callable[[Rows], Rescale]
Predictor = Callable[[Row], Any]
Learner = Callable[[Rows, Sequence[Any]], Predictor]
