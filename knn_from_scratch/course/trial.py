"""Try one law on the student's code, and put its smallest failure into words."""

import faulthandler
import random
import traceback
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import hypothesis

from .symptoms import CHAPTERS
from .watch import MY_KNN, ChangedInput, EndlessLoop, Watch

MOST_SHRINKS = 200  # Further tries at a smaller input, once one has failed.
LAST_RESORT_SECONDS = 12  # For a loop inside a built-in, which nothing in Python can interrupt.
IMPORTS = {
    "toys.": "from laws import toys",
    "functools.": "import functools",
    "Fraction(": "from fractions import Fraction",
    "nan": "from math import nan",
    "inf": "from math import inf",
}


class Law(NamedTuple):
    name: str
    test: Any
    parameters: dict[str, Any]
    chapters: list[str]  # The fixtures that it takes.
    using: list[str]  # Other functions that it relies on.
    stretch: bool


class Failure(NamedTuple):
    law: Law
    error: BaseException
    watch: Watch


class Chapter:
    """What a law gets as its fixture. A function is loaded only when the law asks for it."""

    def __init__(self, name: str, watches: list[Watch]) -> None:
        self._name, self._watches = name, watches

    def __getattr__(self, function: str) -> Any:
        if function not in CHAPTERS[self._name]:  # Hypothesis looks for attributes of its own.
            raise AttributeError(function)
        return self._watches[-1].load(self._name, function)


class _Enough(BaseException):
    """Ends Hypothesis's search."""


def try_law(law: Law, seed: int) -> Failure | None:
    """The law's failure on the smallest input found, if it fails."""
    watches: list[Watch] = []
    failures: list[Failure] = []
    tries_left = MOST_SHRINKS

    def watched(test: Callable[..., None]) -> Callable[..., None]:
        @wraps(test)
        def one_example(*arguments: Any, **options: Any) -> None:
            nonlocal tries_left
            tries_left -= bool(failures)
            if tries_left < 0:
                raise _Enough
            watches[:] = [watch := Watch()]
            faulthandler.dump_traceback_later(LAST_RESORT_SECONDS, exit=True, file=2)
            try:
                test(*arguments, **options)
            except (Exception, SystemExit, EndlessLoop) as error:
                failures.append(Failure(law, error, watch))
                if watch.loading or isinstance(error, NotImplementedError | EndlessLoop):
                    raise _Enough from None
                raise
            finally:
                faulthandler.cancel_dump_traceback_later()

        return one_example

    random.seed(seed)
    arguments = {name: Chapter(name, watches) for name in law.chapters} | law.parameters
    try:
        if hypothesis.is_hypothesis_test(law.test):
            handle = law.test.hypothesis
            with patch.object(handle, "inner_test", watched(handle.inner_test)):
                hypothesis.seed(f"{seed} {law.name}")(law.test)(**arguments)
        else:
            watched(law.test)(**arguments)
    except (Exception, SystemExit, _Enough):
        if not failures:
            raise
    return failures[-1] if failures else None


def explain(failure: Failure) -> list[str]:
    """The law as a sentence, the calls to paste, what came back and what was due."""
    law, error, watch = failure
    if watch.loading:
        return [f"The chapter cannot be imported. {_mishap(error)}"]
    sentence = law.test.__doc__
    if isinstance(error, ChangedInput):
        sentence = "The caller's lists are left as they were."

    calls = watch.calls
    if len(calls) > 6:  # Of a long run of calls, only the last is at fault.
        needed = calls[-1][0].partition("(")[0] + " = "
        calls = [call for call in calls if call[0].startswith(needed)] + calls[-1:]
    code = [source + (f"  # {answer}" if answer else "") for source, answer in calls[:-1]]
    code += [source for source, _ in calls[-1:]]
    imports = [line for word, line in IMPORTS.items() if word in "".join(code)]
    imports.append(f"from my_knn import {', '.join(law.chapters)}")
    lines = [f"Law: {sentence}", "", *(f"    {line}" for line in imports + code), ""]

    if watch.running:
        lines += [f"Came back: nothing. {_mishap(error)}", "Due:       an answer"]
    else:
        due = error if isinstance(error, AssertionError) else f"another kind of answer ({error})"
        lines += [f"Came back: {calls[-1][1] or 'a function'}", f"Due:       {due}"]
    return lines + [
        f"Printed:   {line:.200}" for line in watch.printed.getvalue().splitlines()[-8:]
    ]


def _mishap(error: BaseException) -> str:
    """What went wrong, and on which of the student's lines."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith(MY_KNN)]
    if isinstance(error, EndlessLoop):  # The line at which it was stopped is a matter of chance.
        names = " > ".join(dict.fromkeys(frame.name for frame in frames))
        return f"It was stopped in {names}, in what looks like an endless loop."
    what = f"{type(error).__name__}: {error!s:.200}"
    if not frames or isinstance(error, SyntaxError):  # That one says where it is itself.
        return what
    last = frames[-1]
    return f"{what}\n    at my_knn/{Path(last.filename).name}, line {last.lineno}: {last.line}"
