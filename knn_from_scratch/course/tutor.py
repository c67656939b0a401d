"""Give each of the student's functions its verdict, and decide which one is to blame."""

import json
from collections import defaultdict
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

from .symptoms import QUESTIONS, alike, ask, symptom
from .trial import Failure, Law, explain, try_law
from .watch import ChangedInput, EndlessLoop, Watch


class Verdict(NamedTuple):
    status: str  # "right", "wrong", "to do" or "waiting"
    waiting_for: str | None = None
    law: str | None = None
    hint: str | None = None
    message: str | None = None


class Tutor:
    """Functions go by their full names, such as "knn.fit", and each is tried at most once."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.laws: dict[str, list[Law]] = defaultdict(list)
        self.kept: set[tuple[str, str]] = set()  # (function, law)
        self._failures: dict[str, Failure | None] = {}

    def verdict(self, name: str) -> Verdict:
        failure = self._failure(name)
        if failure is None:
            return Verdict("right")
        for other in QUESTIONS:
            if other != name and self._is_to_blame(other, name, failure):
                return Verdict("waiting", waiting_for=other)
        if _is_unwritten(name, failure):
            return Verdict("to do")
        hint = None if failure.watch.loading or failure.law.stretch else _hint(name, failure)
        lines = explain(failure) + ([f"Hint:      {hint}"] if hint else [])
        return Verdict("wrong", law=failure.law.name, hint=hint, message="\n".join(lines))

    def _failure(self, name: str) -> Failure | None:
        """The first law that the function breaks. One is enough to think about."""
        if name not in self._failures:
            failure = None
            for law in self.laws[name]:
                if not any(map(self._failure, law.using)):
                    if failure := try_law(law, self.seed):
                        break
                    self.kept.add((name, law.name))
            self._failures[name] = failure
        return self._failures[name]

    def _is_to_blame(self, other: str, name: str, failure: Failure) -> bool:
        """Whether `name` failed while leaning on `other`, which fails on its own."""
        chapter, function = other.split(".")
        order = list(QUESTIONS)
        is_earlier = order.index(other) < order.index(name) and not name.startswith(f"{chapter}.")
        ran, error = _code_that_ran(failure), str(failure.error)
        if not (other in ran or is_earlier) or not (theirs := self._failure(other)):
            return False
        if theirs.watch.loading:
            return error == str(theirs.error) or f"'{function}'" in error or f"'{chapter}'" in error
        if theirs.law.stretch and theirs.law.name != failure.law.name:
            return False
        # The two may share no more than a private helper, which the earlier one answers for.
        shared = (ran & _code_that_ran(theirs)) | (ran & {other})
        return bool(shared) and name not in _code_that_ran(theirs)


def _code_that_ran(failure: Failure) -> set[str]:
    """Named functions only: a module's top level, a lambda or a comprehension has a <name>."""
    return {f"{Path(file).stem}.{f}" for file, f in failure.watch.entered if "<" not in f}


def _is_unwritten(name: str, failure: Failure) -> bool:
    chapter, function = name.split(".")
    missing = getattr(failure.error, "name", None) in (function, f"my_knn.{chapter}")
    absent = missing and isinstance(failure.error, AttributeError | ModuleNotFoundError)
    return absent if failure.watch.loading else isinstance(failure.error, NotImplementedError)


def _hint(name: str, failure: Failure) -> str | None:
    hints = json.loads(Path(__file__).with_name("hints.json").read_bytes())
    if isinstance(failure.error, EndlessLoop):
        return None
    if isinstance(failure.error, ChangedInput):
        return str(hints["laws"]["test_inputs_are_left_unchanged"])
    if failure.watch.calls[-1][1] == "None":
        return "None comes of a missing `return`, or of a starting value that is never replaced."
    with suppress(Exception, SystemExit, EndlessLoop):  # Code that crashes shows no symptom.
        function = Watch().load(*name.split("."))
        answers = [symptom(name, q, ask(name, function, deepcopy(q))) for q in QUESTIONS[name]]
        for hint, known in hints["symptoms"][name]:
            if alike(answers, known):
                return str(hint)
    return dict[str, str](hints["laws"]).get(failure.law.name)
