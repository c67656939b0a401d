"""The cases: each recipe drawn from a seed, with its id, its reason and its right answers."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from . import recipes
from .accepted import Undecidable, as_json
from .exact import HARD, INVALID, ORDINARY, UNKNOWN, Expected, expect
from .protocol import KEYS, SCALES, Request
from .samples import Sampler

VERSION = 1  # Goes up whenever a seed comes to mean different cases.
KINDS = (ORDINARY, HARD, INVALID, UNKNOWN)
STALE = "A cache keyed on too little answers this as it did the requests before it."

RECIPES = {
    "euclidean": [recipes.PAIRS],
    "min_max": [recipes.SCALINGS],
    "standardize": [recipes.SCALINGS],
    "nearest": [recipes.SEARCHES],
    "knn": [recipes.SEARCHES, recipes.TARGETS],
    "knn_classify": [recipes.SEARCHES, recipes.TARGETS, recipes.VOTES],
    "ols": [recipes.LINES],
    "rmse": [recipes.PAIRS],
    "k_fold": [recipes.SPLITS],
    "cv_rmse": [recipes.INVALID_VALIDATIONS],
}

Change = Callable[[Any, Any], Any]  # A key's next value, from its last one and a fresh one.
CHANGES: dict[str, tuple[str, Change]] = {
    **{f"new-{key}": (key, lambda _, new: new) for keys in KEYS.values() for key in keys},
    "new-middle": ("X", lambda X, new: [X[0], *new[1:-1], X[-1]]),
    "reordered": ("X", lambda X, _: [X[0], *X[-2:0:-1], X[-1]]),
    "larger-k": ("k", lambda k, _: k + 1),
}


class Case(NamedTuple):
    id: str
    reason: str
    request: Request
    expected: Expected

    @classmethod
    def of(cls, request: Request) -> "Case":
        """A case that comes from no recipe."""
        if not isinstance(request, dict) or not isinstance(request.get("op"), str):
            raise ValueError(f'a request is a JSON object with an "op", not {request!r:.40}')
        return cls(f"{request['op']}/given", "This request was given.", request, expect(request))

    @property
    def size(self) -> int:
        return len(json.dumps(self.request))


class Plan(NamedTuple):
    """A case before it is drawn, which takes time."""

    id: str
    reason: str
    draw: Callable[[Sampler], Request]

    @property
    def kind(self) -> str:
        name = self.id.rpartition("/")[2]
        return next((kind for kind in KINDS if name.startswith(f"{kind}-")), ORDINARY)


def draw_cases(seed: int = 0, only: Sequence[str] = (), skip: Sequence[str] = ()) -> Iterator[Case]:
    """The cases whose ids match a glob in `only`, if there is one, and none in `skip`.

    Ordinary cases come first, so that they are all heard even if invalid input hangs the port.

    >>> [case.id for case in draw_cases(only=["rmse/*units"], skip=["*large*"])]
    ['rmse/small-units']
    """
    only, skip = ([globs] if isinstance(globs, str) else globs for globs in (only, skip))
    plans = sorted(_plans(seed), key=lambda plan: KINDS.index(plan.kind))
    for glob in only:
        if not any(_matches(plan.id, [glob]) for plan in plans):
            raise ValueError(f"no case's id matches {glob!r}: ids look like knn/rows-257")
    chosen = [p for p in plans if _matches(p.id, only or ["*"]) and not _matches(p.id, skip)]
    if not chosen:
        raise ValueError("every case is skipped, so there is nothing to check")
    return (_drawn(plan, seed) for plan in chosen)


def export(seed: int = 0, only: Sequence[str] = (), skip: Sequence[str] = ()) -> dict[str, Any]:
    """The cases and their accepted answers, ready for `json.dump`."""
    exported = [
        {
            "id": case.id,
            "reason": case.reason,
            "kind": case.expected.kind,
            "request": case.request,
            "accepted": as_json(case.expected.accepted) or None,
        }
        for case in draw_cases(seed, only, skip)
    ]
    return {"version": VERSION, "seed": seed, "cases": exported}


def _matches(case_id: str, globs: Sequence[str]) -> bool:
    return any(fnmatchcase(case_id, glob) or case_id.startswith(f"{glob}/") for glob in globs)


def _drawn(plan: Plan, seed: int) -> Case:
    """Draw until the request is of the kind intended, and its right answers can be listed."""
    sampler = Sampler(f"{seed} {plan.id}")
    while True:
        request = plan.draw(sampler)
        with suppress(Undecidable):
            if (expected := expect(request)).kind == plan.kind:
                return Case(plan.id, plan.reason, request, expected)


def _plans(seed: int) -> Iterator[Plan]:
    for op in KEYS:
        for table in RECIPES[op]:
            yield from _planned(op, table)
        if op == "cv_rmse":
            for scale in SCALES:
                yield from _planned(op, recipes.VALIDATIONS, scale)
        yield from _series(op, seed)
    yield Plan("protocol/unknown-op", "An unknown op is unsupported.", lambda _: {"op": "median"})


def _planned(op: str, table: recipes.Recipes, scale: str = "") -> Iterator[Plan]:
    for reason, draws in table.items():
        for name, draw in draws.items():
            case_id = "/".join(filter(None, [op, scale, name]))
            yield Plan(case_id, reason, partial(_request, op, draw, scale=scale or "none"))


def _request(op: str, draw: recipes.Draw, sampler: Sampler, scale: str = "none") -> Request:
    fields = {"scale": scale, **draw(sampler)}
    if op == "knn_classify":
        fields["y"] = fields["labels"]
    return {"op": op, **{key: fields[key] for key in KEYS[op]}}


def _series(op: str, seed: int) -> Iterator[Plan]:
    """Requests of one shape in a row. Each differs from the one before it in one respect."""
    fresh = partial(_request, op, recipes.SERIES[op])

    def changed(before: Plan, key: str, change: Change, sampler: Sampler) -> Request:
        request = _drawn(before, seed).request
        values = (change(request[key], fresh(sampler)[key]) for _ in count())
        return request | {key: next(value for value in values if value != request[key])}

    plan = Plan(f"{op}/series-first", "A series of requests of one shape starts here.", fresh)
    yield plan
    for name, (key, change) in CHANGES.items():
        if key in KEYS[op]:
            plan = Plan(f"{op}/series-{name}", STALE, partial(changed, plan, key, change))
            yield plan
    yield Plan(f"{op}/extra-key", "Unknown keys are ignored.", lambda s: fresh(s) | {"note": 1})
