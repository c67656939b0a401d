"""The options that `cv` and `predict` share."""

import argparse
import csv
from collections.abc import Sequence
from typing import Any

SCALES = ["standardize", "min-max", "none"]
DECIMAL_MARKS = {"point": ".", "comma": ","}
LARGE_JOB = 3000  # Rows to predict, over all rounds of CV. Fewer do not repay starting workers.


def add_shared_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options for columns, for cross-validation and for reading files."""
    names: dict[str, Any] = {"type": _names, "action": "extend", "metavar": "A,B"}
    add = parser.add_argument_group("columns").add_argument
    add("--target", required=True, metavar="COLUMN", help="the column to predict")
    add("--features", **names, help="the columns to predict from (default: all the others)")
    add("--exclude", **names, default=[], help="columns that are not features")
    add("--categorical", **names, default=[], help="features whose numbers are only labels")
    add("--classify", action="store_true", help="the target's numbers are only labels")
    add("--log-target", action="store_true", help="model the natural log of the target")

    add = parser.add_argument_group("choosing k").add_argument
    add("--k", type=_ks, help="5, 1,5,25 or 1:50 (default: 1:100, as far as the rows allow)")
    add("--folds", type=_folds, metavar="N|loo", help="default: 10, or loo below 10 rows")
    add("--repeats", type=int, default=1, metavar="N", help="average the curves of N shuffles")
    add("--seed", type=int, default=0, metavar="S", help="for the shuffles (default: 0)")
    add("--scale", choices=SCALES, default="standardize", help="default: standardize")

    add = parser.add_argument_group("reading files").add_argument
    add("--drop-missing", action="store_true", help="pass over rows with a blank, NA or NaN")
    add("--encoding", default="utf-8-sig", metavar="NAME", help="if not UTF-8: cp1252, utf-16, ...")
    add("--decimal", choices=DECIMAL_MARKS, help="the decimal mark, where 1,234 could be either")


def for_reading(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keywords for reading any file."""
    decimal = DECIMAL_MARKS.get(arguments.decimal)
    return _keywords(arguments, "drop_missing", "encoding") | {"decimal": decimal}


def for_training(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keywords for `tables.read_dataset`."""
    columns = "target", "features", "exclude", "categorical", "classify", "log_target"
    return _keywords(arguments, *columns) | for_reading(arguments)


def for_plan(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keywords for `study.Plan`."""
    return _keywords(arguments, "folds", "repeats", "seed", "scale") | {"ks": arguments.k}


def _keywords(arguments: argparse.Namespace, *names: str) -> dict[str, Any]:
    return {name: getattr(arguments, name) for name in names}


def _names(text: str) -> list[str]:
    """Names between commas, with quotes round one that has a comma of its own."""
    row = next(csv.reader([text.replace("\n", " ")], skipinitialspace=True))
    return [name for name in row if name.strip()]


def _ks(text: str) -> Sequence[int]:
    try:
        if ":" not in text:
            return [int(k) for k in text.split(",")]
        first, last = map(int, text.split(":"))
        if first <= last:
            return range(first, last + 1)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not like 5, 1,5,25 or 1:50")


def _folds(text: str) -> int | str:
    if text.lower() != "loo" and not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is neither a number of folds nor loo")
    return int(text) if text.isdecimal() else "loo"
