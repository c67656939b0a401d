"""Where in a file the table starts, and what separates its cells.

Guessing from the shape of the lines goes wrong on titles and decimal commas. But we know some of
the column names, so the header is the row that holds them, split by the separator that shows them.
"""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from .cells import is_number, key

SEPARATORS = ",;\t"


class Layout(NamedTuple):
    """How a table lies in its file."""

    names: list[str]
    header_end: int  # The number of lines up to the end of the header.
    separator: str
    spaced: bool  # Whether spaces stand between a separator and an opening quote.
    row_length: int  # Of most rows, counting the empty cells that trailing separators make.


def find_layout(lines: list[str], wanted: Sequence[str]) -> Layout:
    """The layout of a file that starts with `lines`, and should have the `wanted` columns.

    >>> find_layout(["Sales, May", "x;y", "1,5;2,5"], ["Y"])
    Layout(names=['x', 'y'], header_end=2, separator=';', spaced=False, row_length=2)
    """
    keys = set(map(key, wanted))
    candidates = [_try_separator(lines, keys, separator) for separator in SEPARATORS]
    return max(candidates, key=lambda candidate: candidate[0])[1]


def _try_separator(lines: list[str], keys: set[str], separator: str) -> tuple[list[int], Layout]:
    """The best layout with this separator, and a score to compare it with the others'."""
    spaced = any(re.search(f'{separator} +"', line) for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=spaced, strict=True)
    rows: dict[int, list[str]] = {0: []}  # By the line on which each ends.
    while reader.line_num < len(lines):
        with suppress(csv.Error):  # A title may use quotes in any way.
            row = next(reader)
            rows[reader.line_num] = row

    end = max(_possible_headers(rows), key=lambda end: _header_score(rows[end], keys))
    body = [row for row_end, row in rows.items() if row_end > end and _filled(row)]
    names = _without_empty_columns(rows[end], body)
    n_fitting = sum(not _filled(row[len(names) :]) for row in body)
    if body and not n_fitting and _has_r_row_names(lines[end - 1 : end + 1], body):
        names.insert(0, "")
    [(row_length, _)] = Counter(map(len, body or [names])).most_common(1)
    score = [*_header_score(rows[end], keys), n_fitting]
    return score, Layout(names, end, separator, spaced, row_length)


def _possible_headers(rows: dict[int, list[str]]) -> list[int]:
    """Numbers can be names, such as years, but not under a row that is about as full."""
    return [
        end
        for (end, row), above in zip(rows.items(), [[], *rows.values()], strict=False)
        if 2 * _filled(above) <= _filled(row) or not any(map(is_number, row))
    ]


def _without_empty_columns(header: list[str], body: list[list[str]]) -> list[str]:
    """The header, less the columns at its end that only trailing separators have made."""
    aligned = [header, *(row for row in body if len(row) == len(header))]
    width = len(header)
    while width and not any(row[width - 1].strip() for row in aligned):
        width -= 1
    return header[:width]


def _header_score(row: list[str], keys: set[str]) -> list[int]:
    """How many wanted names the row has, then how many words: a title has fewer than the header."""
    words = sum(any(map(str.isalpha, cell)) for cell in row)
    unnamed_index = words > 0 and not row[0].strip()
    return [len(keys.intersection(map(key, row))), words + unnamed_index]


def _has_r_row_names(first_lines: list[str], body: list[list[str]]) -> bool:
    """R's write.table starts each row with a quoted, unique name, and gives those no heading."""
    quoted = all(line.startswith('"') for line in first_lines)
    return quoted and len({row[0] for row in body}) == len(body)


def _filled(row: list[str]) -> int:
    return sum(map(bool, map(str.strip, row)))
