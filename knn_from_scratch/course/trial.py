"""Try one law on the student's code, and put its smallest failure into words."""

import faulthandler
import random
import time
import traceback
from collections.abc import Callable
from functools import lru_cache, wraps
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import hypothesis

from .symptoms import CHAPTERS
from .watch import MY_KNN, ChangedInput, EndlessLoop, Watch

MOST_SHRINKS = 200  # Further tries at a smaller input, once one has failed.
LAST_RESORT_SECONDS = 12
UNCHANGED = "The caller's lists are left as they were."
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
            _put_off_the_last_resort(now=int(time.monotonic()))
            try:
                test(*arguments, **options)
            except (Exception, SystemExit, EndlessLoop) as error:
                failures.append(Failure(law, error, watch))
                if watch.loading or isinstance(error, NotImplementedError | EndlessLoop):
                    raise _Enough from None
                raise

        return one_example

    random.seed(seed)
    arguments = {name: Chapter(name, watches) for name in law.chapters} | law.parameters
    try:
        if hasattr(law.test, "hypothesis"):
            handle = law.test.hypothesis
            with patch.object(handle, "inner_test", watched(handle.inner_test)):
                hypothesis.seed(f"{seed} {law.name}")(law.test)(**arguments)
        else:
            watched(law.test)(**arguments)
    except (Exception, SystemExit, _Enough):
        if not failures:
            raise
    finally:
        faulthandler.cancel_dump_traceback_later()
        _put_off_the_last_resort.cache_clear()
    return failures[-1] if failures else None


@lru_cache(maxsize=1)  # Each call starts a thread, so once a second is enough.
def _put_off_the_last_resort(now: int) -> None:
    """Nothing in Python can interrupt a loop inside a built-in. This names it and ends the run."""
    faulthandler.dump_traceback_later(LAST_RESORT_SECONDS, exit=True, file=2)


def explain(failure: Failure) -> list[str]:
    """The law as a sentence, the calls to paste, what came back and what was due."""
    law, error, watch = failure
    if watch.loading:
        return [f"The chapter cannot be imported. {_mishap(error)}"]
    answer = f"nothing. {_mishap(watch.raised)}" if watch.raised else watch.calls[-1][1]
    return [
        f"Law: {UNCHANGED if isinstance(error, ChangedInput) else law.test.__doc__}",
        "",
        *(f"    {line}" for line in _code_to_paste(watch.calls, law.chapters)),
        "",
        f"Came back: {answer or 'a function'}",
        f"Due:       {'an answer' if error is watch.raised else _due(error)}",
        *(f"Printed:   {line:.200}" for line in watch.printed.getvalue().splitlines()[-8:]),
    ]


def _code_to_paste(calls: list[tuple[str, str | None]], chapters: list[str]) -> list[str]:
    *earlier, (last, _) = calls
    if len(earlier) > 5:  # Of a long run of calls, the last is at fault. It may need its model.
        earlier = [call for call in earlier if call[0].startswith(last.partition("(")[0] + " = ")]
    code = [source + (f"  # {answer}" if answer else "") for source, answer in earlier] + [last]
    imports = [line for word, line in IMPORTS.items() if word in "".join(code)]
    return [*imports, f"from my_knn import {', '.join(chapters)}", *code]


def _due(error: BaseException) -> str:
    if isinstance(error, AssertionError):
        return str(error)
    if "not callable" in str(error):
        return "a function, to be called later"
    return f"another kind of answer ({error})"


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
