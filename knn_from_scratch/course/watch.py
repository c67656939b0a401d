"""Record each call that a law makes to the student's code, and stop one that never ends."""

import reprlib
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from importlib import import_module
from io import StringIO
from pathlib import Path
from types import FrameType
from typing import Any

MY_KNN = str(Path(__file__).parent.parent / "my_knn")

# Counting lines gives the same verdict on any machine. The clocks are for loops whose lines are
# slow, or that swallow the exception. A right solution needs a few thousand lines.
MOST_LINES, MOST_BUSY_SECONDS, MOST_SECONDS = 2_000_000, 2, 6
_stalled: set[frozenset[tuple[str, str]]] = set()  # The code of each call that ran out the clock.

brief = reprlib.Repr()
brief.maxlist = brief.maxtuple = brief.maxdict = brief.maxother = 60


class EndlessLoop(BaseException):
    """Not an Exception, so that the student's `except Exception` lets it through."""


class ChangedInput(AssertionError):
    """A call has changed its arguments."""


class Watch:
    """What the student's code has done on one example."""

    def __init__(self) -> None:
        self.calls: list[tuple[str, str | None]] = []  # (source text, answer if one is to be shown)
        self.entered: set[tuple[str, str]] = set()  # (file, function) for all code that ran
        self.printed = StringIO()
        self.raised: BaseException | None = None  # By the last call.
        self.loading = False  # Stays true if the function could not be imported.
        self._running = False

    def load(self, chapter: str, name: str) -> "Watched":
        self.loading = True
        with self._tracing():
            function = getattr(import_module(f"my_knn.{chapter}"), name)
        self.loading = False
        return Watched(self, f"{chapter}.{name}", function)

    def call(self, watched: "Watched", arguments: tuple[Any, ...], options: dict[str, Any]) -> Any:
        if self._running:  # One of the student's functions was passed to another.
            return watched.function(*arguments, **options)
        texts = [*map(repr, arguments), *(f"{key}={value!r}" for key, value in options.items())]
        source = f"{watched}({', '.join(texts)})"
        self.calls.append((source, None))
        inputs = watched.made_from + arguments
        before = list(map(repr, inputs))

        self._running, self.raised = True, None
        try:
            with _alarm(self.entered), self._tracing():
                answer = watched.function(*arguments, **options)
        except BaseException as error:
            self.calls[-1], self.raised = (source, type(error).__name__), error
            raise
        finally:
            self._running = False

        if callable(answer):
            name = f"f{sum(shown is None for _, shown in self.calls)}"
            answer = Watched(self, name, answer, made_from=inputs)
            self.calls[-1] = (f"{answer} = {source}", None)
        else:
            self.calls[-1] = (source, brief.repr(answer))
        for argument, text in zip(inputs, before, strict=True):
            if repr(argument) != text:
                raise ChangedInput(f"{text} left as it was, not made {brief.repr(argument)}")
        return answer

    @contextmanager
    def _tracing(self) -> Iterator[None]:
        lines_left = MOST_LINES

        def on_call(frame: FrameType, event: str, _: Any) -> Any:
            if not frame.f_code.co_filename.startswith(MY_KNN):
                return None
            self.entered.add((frame.f_code.co_filename, frame.f_code.co_name))
            return on_line

        def on_line(frame: FrameType, event: str, _: Any) -> Any:
            nonlocal lines_left
            lines_left -= 1
            if lines_left < 0:
                raise EndlessLoop
            return on_line

        previous = sys.gettrace()
        with redirect_stdout(self.printed):
            sys.settrace(on_call)
            try:
                yield
            finally:
                sys.settrace(previous)


@dataclass(eq=False)
class Watched:
    """One of the student's functions. It prints as its name, so that a call can be pasted."""

    watch: Watch
    name: str
    function: Callable[..., Any]
    made_from: tuple[Any, ...] = ()  # For an f_hat, the arguments of the fit.

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self.watch.call(self, arguments, options)

    def __repr__(self) -> str:
        return self.name


@contextmanager
def _alarm(entered: set[tuple[str, str]]) -> Iterator[None]:
    if sys.platform == "win32":  # It has no interval timer.
        yield
        return
    busy_since, since = time.process_time(), time.monotonic()

    def ring(*_: Any) -> None:
        busy, waited = time.process_time() - busy_since, time.monotonic() - since
        # Many loops, or one loop that many functions use, must not add up to a long run.
        patience = 0.2 if len(_stalled) > 1 or any(entered & code for code in _stalled) else 1
        if busy > patience * MOST_BUSY_SECONDS or waited > patience * MOST_SECONDS:
            _stalled.add(frozenset(entered))
            raise EndlessLoop

    previous = signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, 0.1, 0.01)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
