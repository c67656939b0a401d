"""CSV files as people save them, and the lecture's two data sets.

The modules follow a file on its way to a model and back:

    layout.py    where the table starts, and what separates its cells
    reading.py   its cells, as text
    cells.py     what one cell means
    columns.py   numbers or categories
    dataset.py   the target, the features and the usable rows
    totals.py    a last row that is not data
    encoding.py  X, with a 0-1 column for each category
    writing.py   the table again, with predictions
"""

from collections.abc import Sequence
from typing import Any

from .columns import Column
from .dataset import Dataset, NewRows, read_dataset, read_new_rows
from .encoding import Encoding
from .reading import Source
from .writing import unused_name, write_table

__all__ = [
    "Column",
    "Dataset",
    "Encoding",
    "NewRows",
    "load",
    "read_dataset",
    "read_new_rows",
    "unused_name",
    "write_table",
]


def load(
    source: Source, target: str, features: Sequence[str] | None = None, **options: Any
) -> tuple[list[list[float]], list[Any]]:
    """(X, y) from a CSV file, "boston" or "california". The options are those of `read_dataset`.

    >>> X, y = load("boston", "medv", ["lstat", "dis"])
    >>> len(X), X[0], y[0]
    (506, [4.98, 4.09], 24.0)
    """
    data = read_dataset(source, target, features, **options)
    return Encoding(data.features).rows(data.features), data.target.values
