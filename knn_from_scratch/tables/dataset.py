"""Which columns and rows a model learns from, and which rows it is asked about."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from .cells import is_number, key
from .columns import Column, read_categories, read_column, read_numbers
from .encoding import require_few_columns
from .reading import Source, Table, listed, read_table
from .totals import refuse_total_label, refuse_total_values

UNNAMED = r"|unnamed: [\d.]+|\.\.\.\d+"  # Blank, or what pandas and R make of a blank.
ID_NAME = r"(?i:(.*[ _.-])?id|index|row[ _.]?(names?|number)?)|.*[a-z]I[dD]"  # Not "paid".
FEATURE_ADVICE = "mend the file, or name the column in --exclude or --categorical"
TARGET_ADVICE = "mend the file, or add --classify if the column holds labels"


class Dataset(NamedTuple):
    """Rows to learn from, with no value missing."""

    features: list[Column]
    target: Column
    notes: list[str]  # What was left out, and why.
    named: set[str]  # The features that the user asked for by name.
    logged: bool  # Whether `target` holds logarithms.
    table: Table

    def take(self, rows: Sequence[int]) -> "Dataset":
        """The same data with only these rows."""
        features = [feature.take(rows) for feature in self.features]
        return self._replace(features=features, target=self.target.take(rows))

    def without_identifiers(self) -> "Dataset":
        """The same data without the text that never repeats, unless the user named it."""
        unfit = [f.name for f in self.features if f.name not in self.named and f.is_identifier()]
        features = [feature for feature in self.features if feature.name not in unfit]
        notes = [f"Left out {name!r}: its text is different in every row." for name in unfit]
        if not features:
            problem = f"{self.table.name} has no features: name one in --features."
            raise ValueError(" ".join([problem, *self.notes, *notes]))
        return self._replace(features=features, notes=self.notes + notes)


def read_dataset(
    source: Source,
    target: str,
    features: Sequence[str] | None = None,
    *,
    exclude: Sequence[str] = (),
    categorical: Sequence[str] = (),
    classify: bool = False,
    log_target: bool = False,
    drop_missing: bool = False,
    encoding: str = "utf-8-sig",
    decimal: str | None = None,
) -> Dataset:
    """Read training data. The keywords are the commands' options, with "." or "," for `decimal`."""
    features = [features] if isinstance(features, str) else features
    table = read_table(source, [target, *(features or ()), *exclude, *categorical], encoding)
    if not table.lines:
        raise ValueError(f"{source} has no rows under its header")
    j_target, as_text = table.find(target), set(map(table.find, categorical))
    positions, notes = _feature_positions(table, j_target, features, exclude)
    first_row = table.row(0)  # Enough to refuse a very wide table before converting it.
    require_few_columns(sum(is_number(first_row[j]) for j in positions))

    def read(j: int, is_text: bool, advice: str) -> Column:
        return read_categories(table, j) if is_text else read_column(table, j, decimal, advice)

    y = read(j_target, classify or j_target in as_text, TARGET_ADVICE)
    columns = [read(j, j in as_text, FEATURE_ADVICE) for j in positions]
    named = {table.names[j] for j in (positions if features else as_text)}
    data = Dataset(columns, y, notes, named, log_target, table).without_identifiers()
    refuse_total_label(table, [*data.features, y])
    refuse_total_values(table, [*data.features, y])
    if log_target:
        data = data._replace(target=_logarithms(table, y))
    complete = _complete_rows(table, [*data.features, y], drop_missing)
    if not complete:
        raise ValueError(f"every row of {source} has a missing value in a column that is used")
    if n_dropped := len(table.lines) - len(complete):
        gaps = {c.name: c.values.count(None) for c in [*data.features, y] if None in c.values}
        where = ", ".join(f"{count:,} in {name!r}" for name, count in gaps.items())
        data = data.take(complete)
        data.notes.append(
            f"Left out {n_dropped:,} of {len(table.lines):,} rows: missing values ({where})."
        )
    return data


class NewRows(NamedTuple):
    """A table to add predictions to."""

    table: Table
    complete: Sequence[int]  # The rows that have every feature.
    features: list[Column]  # Of those rows.


def read_new_rows(
    source: Source,
    data: Dataset,
    *,
    drop_missing: bool = False,
    encoding: str = "utf-8-sig",
    decimal: str | None = None,
) -> NewRows:
    """Read the features of `data` from another file, by name."""
    table = read_table(source, [feature.name for feature in data.features], encoding)
    if len(table.names) == 1 or table.layout.separator == data.table.layout.separator:
        table.usual_mark = data.table.shown_mark or data.table.usual_mark
    table.usual_mark = decimal or table.usual_mark
    columns = [_read_like(table, feature, decimal) for feature in data.features]
    refuse_total_label(table, [*data.features, data.target])
    complete = _complete_rows(table, columns, drop_missing)
    return NewRows(table, complete, [column.take(complete) for column in columns])


def _feature_positions(
    table: Table, j_target: int, features: Sequence[str] | None, exclude: Sequence[str]
) -> tuple[list[int], list[str]]:
    """Where the features are, and a note on each column that cannot be one by default."""
    unwanted = set(map(table.find, exclude))
    if features is not None:
        positions = list(dict.fromkeys(map(table.find, features)))
        if j_target in positions:
            raise ValueError(f"{table.names[j_target]!r} is the target, so it cannot be a feature")
        return [j for j in positions if j not in unwanted], []
    positions, notes = [], []
    for j, name in enumerate(table.names):
        if j == j_target or j in unwanted:
            continue
        if re.fullmatch(UNNAMED, key(name)):
            notes.append(f"Left out column {j + 1}: it has no name, like a saved row index.")
        elif not any(map(str.strip, table.cells(j))):
            notes.append(f"Left out {name!r}: it is empty.")
        elif re.fullmatch(ID_NAME, name) and _numbers_the_rows(table, j):
            # Files are often sorted by their target, which such a column would give away.
            notes.append(f"Left out {name!r}: it only numbers the rows.")
        else:
            positions.append(table.find(name))  # This refuses a name that two columns have.
    return positions, notes


def _numbers_the_rows(table: Table, j: int) -> bool:
    cells = set(map(str.strip, table.cells(j)))
    return len(cells) == len(table.lines) and all(map(str.isdecimal, cells))


def _read_like(table: Table, feature: Column, decimal: str | None) -> Column:
    j = table.find(feature.name)
    if not feature.is_text:
        column = read_numbers(table, j, decimal)
        if feature.currency and column.currency not in ("", feature.currency):
            problem = f"is in {column.currency}, but the training rows are in {feature.currency}"
            raise ValueError(f"{table.name}: column {column.name!r} {problem}")
        return column
    levels = feature.levels()
    column, known = read_categories(table, j, levels), {None, *levels}
    for i, value in enumerate(column.values):
        if value not in known:
            raise table.fault(i, j, f"is not among the training rows' {listed(levels)}")
    return column


def _complete_rows(table: Table, columns: list[Column], drop_missing: bool) -> Sequence[int]:
    rows: Sequence[int] = range(len(table.lines))
    for column in columns:
        if None in column.values:
            if not drop_missing:
                problem = "is a missing value: fill it in, or add --drop-missing"
                raise table.fault(column.values.index(None), table.find(column.name), problem)
            rows = [i for i in rows if column.values[i] is not None]
    return rows


def _logarithms(table: Table, y: Column) -> Column:
    if y.is_text:
        raise ValueError(f"--log-target needs numbers, but {y.name!r} holds labels")
    for i, value in enumerate(y.values):
        if value is not None and value <= 0:
            raise table.fault(i, table.find(y.name), "has no logarithm, which --log-target needs")
    return y._replace(values=[None if value is None else math.log(value) for value in y.values])
