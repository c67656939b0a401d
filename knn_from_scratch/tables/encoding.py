"""Features as rows of numbers. A category has no size, so it becomes a 0-1 column of its own."""

from collections import Counter
from collections.abc import Sequence

from .columns import Column

MOST_COLUMNS = 500


class Encoding:
    """The columns of X, learnt from training rows. A category that they lack is 0 in all of them.

    >>> training = [Column("kind", ["flat", "house", "flat"], is_text=True)]
    >>> Encoding(training).rows([Column("kind", ["house", "barn"], is_text=True)])
    [[0.0, 1.0], [0.0, 0.0]]

    A feature's 0-1 columns add up to the line's column of ones. So the line does without the
    commonest category, and measures the others against it.

    >>> Encoding(training, for_line=True).names
    ['kind = house (against flat)']
    """

    def __init__(self, features: Sequence[Column], *, for_line: bool = False) -> None:
        self.names: list[str] = []
        self.sources: list[tuple[int, str | None]] = []  # The feature's position, and a category.
        counts = [Counter(feature.values if feature.is_text else [None]) for feature in features]
        most, name = max(zip(map(len, counts), (f.name for f in features), strict=True))
        why = f" ({name!r} has {most:,} categories)" if most > 1 else ""
        require_few_columns(sum(map(len, counts)), why)
        for j, feature in enumerate(features):
            if not feature.is_text:
                self.names.append(feature.name)
                self.sources.append((j, None))
                continue
            levels, against = feature.levels(), ""
            if for_line:
                commonest = max(levels, key=counts[j].__getitem__)
                levels.remove(commonest)
                against = f" (against {commonest})"
            self.names += [f"{feature.name} = {level}{against}" for level in levels]
            self.sources += [(j, level) for level in levels]

    def rows(self, features: Sequence[Column]) -> list[list[float]]:
        """X for the same features, from the training rows or from any others."""
        columns = [
            features[j].values if level is None else _zero_one(features[j].values, level)
            for j, level in self.sources
        ]
        return list(map(list, zip(*columns, strict=True)))


def require_few_columns(n_columns: int, why: str = "") -> None:
    """Refuse an X that is wider than the limit."""
    if n_columns > MOST_COLUMNS:
        raise ValueError(
            f"the features make {n_columns:,} columns{why}, and the limit is {MOST_COLUMNS}: "
            "use fewer, with --features or --exclude"
        )


def _zero_one(values: list[str], level: str) -> list[float]:
    return [1.0 if value == level else 0.0 for value in values]
