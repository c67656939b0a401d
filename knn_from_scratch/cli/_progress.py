"""A line on standard error that says what a long job is doing."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

ERASE_LINE = "\r\x1b[K"


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """Give a function that shows a message in place of the last one, on a terminal only."""

    def show(message: str) -> None:
        if sys.stderr.isatty():
            width = shutil.get_terminal_size().columns - 1
            print(ERASE_LINE + message[:width], end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        show("")
