"""Sets of right answers, and whether a result is in one.

A set has the shape of the result: lists within lists, with the values allowed at each place.
"""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

MOST_ANSWERS = 1000  # At one place. With more, a wrong answer could pass by luck.
MOST_SHOWN = 8


class Undecidable(ValueError):
    """The right answers cannot be listed."""

    def __init__(self, why: str = "its ties allow too many answers") -> None:
        super().__init__(f"the oracle cannot judge this request: {why}")


class Mismatch(Exception):
    """The result is none of the right answers."""


@dataclass(frozen=True)
class OneOf:
    """Any of these numbers or labels. `conventions` says which of them each habit would give."""

    any_of: Sequence[Any]
    within: float = 0
    conventions: Mapping[str, Any] = field(default_factory=dict)

    def agree(self, value: Any, got: Any) -> bool:
        if isinstance(value, str):
            return bool(got == value)
        return type(got) in (int, float) and value - self.within <= got <= value + self.within


@dataclass(frozen=True)
class Ranking:
    """A row index for each place, and no row twice."""

    distinct: list[OneOf]


@dataclass(frozen=True)
class Partition:
    """Lists that hold each of 0, ..., n - 1 once, and differ in size by at most one."""

    n: int
    n_folds: int


ANY_FINITE = OneOf([0], within=sys.float_info.max)
Accepted = OneOf | Ranking | Partition | Sequence["Accepted"]


def match(accepted: Accepted, got: Any, where: str = "result") -> Iterator[set[str]]:
    """Raise Mismatch at the first fault. Where conventions differ, yield those that `got` fits.

    >>> list(match([OneOf([1, 2], conventions={"low": 1, "high": 2})], [2.0]))
    [{'high'}]
    """
    if isinstance(accepted, OneOf):
        if not any(accepted.agree(value, got) for value in accepted.any_of):
            raise Mismatch(f"{where} is {_describe_value(got)}, not {describe(accepted)}")
        if len(set(accepted.conventions.values())) > 1:
            yield {name for name, v in accepted.conventions.items() if accepted.agree(v, got)}
    elif isinstance(accepted, Ranking):
        yield from match(accepted.distinct, got, where)
        if len(set(got)) < len(got):
            raise Mismatch(f"{where} lists a row twice")
    elif isinstance(accepted, Partition):
        _match_partition(accepted, got)
    else:
        _require_list(got, len(accepted), where)
        for i, part in enumerate(accepted):
            yield from match(part, got[i], f"{where}[{i}]")


def describe(accepted: Accepted) -> str:
    """The set in words.

    >>> describe([OneOf([6.0, 12.0, 18.0]), ANY_FINITE])
    '[6.0 or 12.0 or 18.0, any finite number]'
    """
    if accepted is ANY_FINITE:
        return "any finite number"
    if isinstance(accepted, OneOf):
        shown = " or ".join(json.dumps(value) for value in accepted.any_of[:MOST_SHOWN])
        more = len(accepted.any_of) - MOST_SHOWN
        return f"{shown} or {more} others" if more > 0 else shown
    if isinstance(accepted, Partition):
        return f"any {accepted.n_folds} even folds of the rows 0 to {accepted.n - 1}"
    parts = accepted.distinct if isinstance(accepted, Ranking) else accepted
    return f"[{', '.join(map(describe, parts))}]"


def as_json(accepted: Accepted) -> Any:
    """The set as plain lists and dicts, for a test runner in another language."""
    if isinstance(accepted, OneOf):
        return {"any_of": accepted.any_of, "within": accepted.within}
    if isinstance(accepted, Ranking):
        return {"distinct": as_json(accepted.distinct)}
    if isinstance(accepted, Partition):
        return {"partition": asdict(accepted)}
    return [as_json(part) for part in accepted]


def _match_partition(partition: Partition, folds: Any) -> None:
    _require_list(folds, partition.n_folds, "result")
    if not all(isinstance(fold, list) for fold in folds):
        raise Mismatch("each fold must be a list of row indices")
    rows = [i for fold in folds for i in fold]
    if any(type(i) not in (int, float) for i in rows) or sorted(rows) != [*range(partition.n)]:
        raise Mismatch(f"the folds do not hold each of the rows 0 to {partition.n - 1} once")
    sizes = [len(fold) for fold in folds]
    if max(sizes) - min(sizes) > 1:
        raise Mismatch(f"the folds' sizes range from {min(sizes)} to {max(sizes)}")


def _require_list(got: Any, length: int, where: str) -> None:
    if not isinstance(got, list):
        raise Mismatch(f"{where} is {_describe_value(got)}, not a list")
    if len(got) != length:
        raise Mismatch(f"{where} has length {len(got)}, not {length}")


def _describe_value(got: Any) -> str:
    if got is None:
        return "null (which is how some JSON libraries write NaN)"
    return f"{json.dumps(got):.60}"
