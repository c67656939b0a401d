"""A table with more columns, as CSV in the dialect that it came in."""

import csv
import re
from collections.abc import Iterable, Sequence
from itertools import chain, count
from types import SimpleNamespace
from typing import TextIO

from .cells import CURRENCY, key
from .reading import Table

Cell = str | float | None

FORMULA = re.compile(r"[\t\r]|\s*[-+=@]")
HARMLESS = re.compile(rf"\s*[-+](?:[\d.,%' \xa0]|{CURRENCY})*(?:[eE][-+]?\d+\s*)?")


def unused_name(table: Table, name: str) -> str:
    """`name`, or else the first of name_2, name_3, ... that the table does not have."""
    candidates = chain([name], (f"{name}_{n}" for n in count(2)))
    return next(each for each in candidates if key(each) not in table.positions)


def write_table(
    table: Table, names: Sequence[str], additions: Iterable[Sequence[Cell]], file: TextIO
) -> None:
    """Write the header followed by `names`, and each row followed by its additions."""
    separator = table.layout.separator
    mark = table.shown_mark or ("." if separator == "," else table.usual_mark)

    def text(cell: Cell) -> str:
        return repr(cell).replace(".", mark) if isinstance(cell, float) else as_text(cell or "")

    def write(line: str) -> None:
        file.write(line.removesuffix("\r\n") + table.line_end)

    # Older Pythons quote a line break in a cell only if it is part of the writer's own line end.
    writer = csv.writer(SimpleNamespace(write=write), delimiter=separator, lineterminator="\r\n")
    writer.writerow(map(as_text, [*table.layout.names, *names]))
    for row, added in zip(table.rows(), additions, strict=True):
        writer.writerow([*map(as_text, row), *map(text, added)])


def as_text(cell: str) -> str:
    """The cell, behind an apostrophe if a spreadsheet would otherwise run it as a formula.

    >>> [as_text(cell) for cell in ["=A1", "-2+A1", "-2,5"]]
    ["'=A1", "'-2+A1", '-2,5']
    """
    return f"'{cell}" if FORMULA.match(cell) and not HARMLESS.fullmatch(cell) else cell
