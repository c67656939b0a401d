"""From a file to a table of text, in which every cell knows its line and column."""

import csv
import os
from array import array
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import cached_property
from itertools import chain, islice

from .._files import shipped_folder
from .cells import is_missing, is_number, key, readings
from .layout import find_layout

Source = str | os.PathLike[str]

BUNDLED = ("boston", "california")
MOST_ROWS = 1_000_000
HEAD_LINES = 100  # The header must be among these.
BLOCK_ROWS = 500


class Table:
    """The cells of a CSV file, by column.

    A string for each cell would take ten times the memory of the file. So each block of a column
    is kept as one string, with NULs between its cells, until somebody asks for that column.
    """

    def __init__(self, name: str, lines: Iterator[str], wanted: Sequence[str]) -> None:
        head = list(islice(lines, HEAD_LINES))
        self.name = name
        self.layout = find_layout(head, wanted)
        self.names = [" ".join(each.split()) for each in self.layout.names]
        self.positions: dict[str, list[int]] = {}  # By the key of the name.
        for j, each in enumerate(self.names):
            self.positions.setdefault(key(each), []).append(j)
        if not self.names:
            raise ValueError(
                f"{name} is empty, or its header has a quote that is not closed or that is "
                "followed by something other than a comma, semicolon or tab"
            )
        for each in wanted:
            self.find(each)  # A wrong name is refused before the rest of the file is read.

        # The decimal mark that such files have, should this one's numbers not show it.
        self.usual_mark = "," if self.layout.separator == ";" and len(self.names) > 1 else "."
        header = head[self.layout.header_end - 1]
        self.line_end = header[len(header.rstrip("\r\n")) :] or "\n"

        self.lines = array("L")  # The line on which each row starts.
        self._blocks: list[list[str]] = []
        self._odd_rows: dict[int, int] = {}  # The first line with each unusual number of cells.
        rows = self._read_rows(chain(head[self.layout.header_end :], lines))
        while block := list(islice(rows, BLOCK_ROWS)):
            self._blocks.append(["\0".join(cells) for cells in zip(*block, strict=True)])
            if len(self.lines) > MOST_ROWS:
                raise ValueError(f"{name} has more rows than the limit of {MOST_ROWS:,}")
        self._refuse_shifted_cells()

    def find(self, name: str) -> int:
        """The position of the one column with this name."""
        found = self.positions.get(key(name), [])
        if len(found) > 1:
            raise ValueError(f"{self.name} has {len(found)} columns named {name!r}: rename them")
        if not found:
            hint = ""
            if len(self.names) == 1 or any(map(is_number, self.names)):
                hint = " (it needs a header: names with commas, semicolons or tabs between them)"
            known = listed(self.names)
            raise ValueError(f"{self.name} has no column {name!r}; its columns are {known}{hint}")
        return found[0]

    def cells(self, j: int) -> Iterator[str]:
        """The cells of column j."""
        return chain.from_iterable(block[j].split("\0") for block in self._blocks)

    def row(self, i: int) -> list[str]:
        """The cells of row i."""
        return [cells.split("\0")[i % BLOCK_ROWS] for cells in self._blocks[i // BLOCK_ROWS]]

    def rows(self) -> Iterator[tuple[str, ...]]:
        """The cells of each row."""
        for block in self._blocks:
            yield from zip(*(cells.split("\0") for cells in block), strict=True)

    def fault(self, i: int, j: int, problem: str) -> ValueError:
        """An error that shows the cell in row i of column j, and where it is."""
        place = f"{self.name}, line {self.lines[i]}, column {self.names[j]!r}"
        return ValueError(f"{place}: {listed([self.row(i)[j]])} {problem}")

    @cached_property
    def shown_mark(self) -> str | None:
        """The decimal mark, if the first rows' numbers show it: 1,5 does, and 1,500 does not."""
        columns = zip(*islice(self.rows(), BLOCK_ROWS), strict=True)
        found = (readings([cell for cell in cells if not is_missing(cell)]) for cells in columns)
        marks = {mark for each in found if len(each) == 1 for mark in each}
        return marks.pop() if len(marks) == 1 else None

    def _read_rows(self, lines: Iterable[str]) -> Iterator[list[str]]:
        """The rows that are not empty, each with one cell for each name."""
        names, header_end, separator, spaced, row_length = self.layout
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=spaced, strict=True)
        width, line = len(names), header_end + 1
        try:
            for row in reader:
                # In a file of one column, pandas writes "" for a gap. That is not an empty row.
                if "".join(row).strip() or (width == 1 and row == [""]):
                    if len(row) != row_length:
                        self._odd_rows.setdefault(len(row), line)
                    if len(row) != width:
                        if "".join(row[width:]).strip():
                            raise self._ragged(line, len(row))
                        row = row[:width] + [""] * (width - len(row))
                    self.lines.append(line)
                    yield row
                line = header_end + reader.line_num + 1
        except csv.Error:
            problem = 'a quote (") is not closed, or text follows the closing quote'
            raise ValueError(f"{self.name}, line {line}: {problem}") from None

    def _refuse_shifted_cells(self) -> None:
        """An odd row may only have lost or gained empty cells at its end.

        If its last columns hold both numbers and blanks, it may as well have lost or gained a cell
        in the middle, and the rest have moved to the wrong columns.
        """
        width = len(self.names)
        for length, line in self._odd_rows.items():
            for j in range(min(length, self.layout.row_length, width - 1), width):
                cells = set(map(str.strip, self.cells(j)))
                if "" in cells and any(map(is_number, cells)):
                    if length == width > self.layout.row_length:  # It is the others that are short.
                        line = self.lines[list(self.cells(j)).index("")]
                        length = self.layout.row_length
                    raise self._ragged(line, length)

    def _ragged(self, line: int, length: int) -> ValueError:
        return ValueError(
            f"{self.name}, line {line}: the header names {len(self.names)} columns, but this row "
            f"has {length}. Give each column a name and each row all its cells, put quotes round "
            f"a cell that holds {self.layout.separator!r}, and delete any notes under the table"
        )


def read_table(source: Source, wanted: Sequence[str], encoding: str = "utf-8-sig") -> Table:
    """Read a CSV file, "boston" or "california", which must have the `wanted` columns."""
    path = shipped_folder("data") / f"{source}.csv" if source in BUNDLED else source
    csv.field_size_limit(2**31 - 1)  # A long cell in a column that is not used does no harm.
    with closing(_text_lines(path, encoding)) as lines:
        return Table(str(source), lines, wanted)


def listed(texts: Sequence[str], most: int = 50) -> str:
    """Users' text for a message: quoted, and cut short where it is long."""
    shown = [repr(text[:60].strip() + "..." * (len(text) > 60)) for text in texts[:most]]
    return ", ".join(shown) + (f" and {len(texts) - most:,} more" if len(texts) > most else "")


def _text_lines(path: Source, encoding: str) -> Generator[str, None, None]:
    try:
        with open(path, encoding=encoding, newline="") as file:
            for line in file:
                if "\0" in line:
                    raise UnicodeError
                yield line.removeprefix("\ufeff")
    except UnicodeError:
        raise ValueError(
            f"{path} is not {encoding.removesuffix('-sig')} text, or holds a NUL. Save it as CSV "
            "UTF-8 (an Excel workbook too), or name its --encoding, such as cp1252 or utf-16"
        ) from None
    except LookupError:
        raise ValueError(f"--encoding {encoding} is not known: try cp1252 or utf-16") from None
