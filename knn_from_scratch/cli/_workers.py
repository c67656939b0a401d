"""The machine's cores, for jobs that repay starting them."""

import gc
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..fast import Executor

MOST_WORKERS = 8  # Each holds a copy of the data.


@contextmanager
def workers(worthwhile: bool = True) -> Iterator["Executor"]:
    """Give a pool of processes, or None where one core will do."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    if not worthwhile or not cores or cores == 1:
        yield None
        return

    # These take longer to import than a small job takes to run.
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children

    with ProcessPoolExecutor(min(cores, MOST_WORKERS), initializer=_start_worker) as pool:
        try:
            pool.submit(int).result()  # Fork now, while this process is still small.
            yield pool
        except BaseException:
            for worker in active_children():  # The pool would wait for their tasks to end.
                worker.terminate()
            raise


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    gc.freeze()  # Collecting would write to every object shared with the parent, and so copy it.
