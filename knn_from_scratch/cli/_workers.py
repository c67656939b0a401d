"""The machine's cores, for jobs that repay starting them."""

import os
import signal
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

MOST_WORKERS = 8  # Each holds a copy of the data.


@contextmanager
def workers(worthwhile: bool = True) -> Iterator[Executor | None]:
    """Give a pool of processes, or None where one core will do."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    if not worthwhile or not cores or cores == 1:
        yield None
        return

    # These take longer to import than a small job takes to run.
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children

    ignore_ctrl_c = (signal.SIGINT, signal.SIG_IGN)
    size = min(cores, MOST_WORKERS)
    with ProcessPoolExecutor(size, initializer=signal.signal, initargs=ignore_ctrl_c) as pool:
        try:
            yield pool
        except BaseException:
            for worker in active_children():  # The pool would wait for their tasks to end.
                worker.terminate()
            raise
