"""From a column of text to numbers or categories, or to a message that says what is in the way."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple
from unicodedata import normalize

from .cells import (
    CURRENCY,
    SPREADSHEET_ERRORS,
    is_missing,
    is_number,
    key,
    lookalike,
    number,
    readings,
    tidy,
)
from .reading import Table

JUDGED_VALUES = 1000  # The commonest values of a column decide whether it is text.


class Column(NamedTuple):
    """Floats, or strings if `is_text`. None stands for a missing value."""

    name: str
    values: list[Any]
    is_text: bool = False
    currency: str = ""

    def take(self, rows: Iterable[int]) -> "Column":
        """The same column with only these rows."""
        return self._replace(values=[self.values[i] for i in rows])

    def levels(self) -> list[str]:
        """The categories in order: numbers by size, then words by the alphabet.

        >>> Column("size", ["Small", "10", "large", "9", "10"], is_text=True).levels()
        ['9', '10', 'large', 'Small']
        """

        def order(level: str) -> tuple[bool, float, str]:
            value = number(level, ".")
            return value is None, value or 0, key(level)

        return sorted(set(self.values), key=order)

    def is_identifier(self) -> bool:
        """Whether it is text that never repeats, and so says nothing about any other row."""
        present = [value for value in self.values if value is not None] if self.is_text else []
        return len(set(present)) == len(present) > 0


class NotNumbersError(ValueError):
    """A column has a cell that is not a number."""


def read_column(table: Table, j: int, decimal: str | None, advice: str) -> Column:
    """Numbers, unless the column is mostly words. `advice` ends the message if it is neither."""
    try:
        return read_numbers(table, j, decimal)
    except NotNumbersError as problem:
        counts = Counter(cell for cell in table.cells(j) if not is_missing(cell))
        judged = dict(counts.most_common(JUDGED_VALUES))
        amounts = [count for cell, count in judged.items() if lookalike(cell)]
        if 2 * len(amounts) >= len(judged) or 2 * sum(amounts) >= sum(judged.values()):
            raise ValueError(f"{problem}; {advice}") from None
    return read_categories(table, j)


def read_categories(table: Table, j: int, known: Iterable[str] = ()) -> Column:
    """Column j with one spelling for each category: the `known` one, or else its commonest."""
    cells = list(table.cells(j))
    counts = Counter(cells)
    for cell in counts:
        if cell.strip().lower() in SPREADSHEET_ERRORS:
            raise table.fault(cells.index(cell), j, "is a spreadsheet's error: mend its formula")
    spellings = {key(level): level for level in known}
    category = {
        cell: spellings.setdefault(key(cell), normalize("NFC", cell.strip()))
        for cell in sorted(sorted(counts), key=counts.__getitem__, reverse=True)
        if not is_missing(cell)
    }
    return Column(table.names[j], list(map(category.get, cells)), is_text=True)


def read_numbers(table: Table, j: int, decimal: str | None) -> Column:
    """Column j as numbers. `decimal` is the decimal mark, for cells that could have either."""
    cells = list(table.cells(j))
    present = [cell for cell in cells if not is_missing(cell)]
    found = readings(present)
    if not found:
        raise NotNumbersError(_not_numbers(table, j, cells))
    if len(found) == 2 and found["."] != found[","]:
        values = found[decimal or table.shown_mark or _usual_mark(table, j, cells)]
    else:
        _, values = found.popitem()
    currencies = sorted(set(re.findall(CURRENCY, "".join(present))))
    if len(currencies) > 1:
        i = next(i for i, cell in enumerate(cells) if currencies[1] in cell)
        raise table.fault(i, j, f"is among prices in {currencies[0]}: use one currency")
    return Column(table.names[j], _with_gaps(values, cells), currency="".join(currencies))


def _with_gaps(values: list[float], cells: list[str]) -> list[Any]:
    """The values, with None put back where a cell is missing."""
    if len(values) == len(cells):
        return values
    remaining = iter(values)
    return [None if is_missing(cell) else next(remaining) for cell in cells]


def _usual_mark(table: Table, j: int, cells: list[str]) -> str:
    """1.234 in a comma-separated file is surely a decimal, and $1,234 there is surely not.

    The reverse may be either, and so may other prices, which seldom have three decimals.
    """
    for i, cell in enumerate(cells):
        if re.search(CURRENCY, cell):
            clear = table.layout.separator == "," and bool(re.search("[$£]", cell))
        else:
            clear = table.usual_mark in tidy(cell)
        if not clear and number(cell, ".") != number(cell, ","):
            either = f"{number(cell, '.'):g} or {number(cell, ','):g}"
            raise table.fault(i, j, f"may be {either}: say --decimal point or --decimal comma")
    return table.usual_mark


def _not_numbers(table: Table, j: int, cells: list[str]) -> ValueError:
    for i, cell in enumerate(cells):
        if not is_missing(cell) and not is_number(cell):
            kind = lookalike(cell)
            hint = "" if kind in (None, "a number") else f" (it looks like {kind})"
            return table.fault(i, j, f"is not a number{hint}")
    misfits = (
        [i for i, cell in enumerate(cells) if number(cell, mark) is None and not is_missing(cell)]
        for mark in ".,"
    )
    return table.fault(min(misfits, key=len)[0], j, "has another decimal mark than the rest")
