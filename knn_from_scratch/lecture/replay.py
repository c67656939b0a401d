"""Every experiment, run once."""

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from typing import Any, NamedTuple

from .. import scaling, splitting
from . import experiments as do
from .data import boston, slides_split
from .experiments import GRID, LSTATS, Curve, Errors, Fitted, SmallSets, Split, Tested

# Longest first, so that no core is left with a long job at the end. Each fills a field of Replay.
LONG_JOBS: dict[tuple[str, str], Callable[[], Any]] = {
    ("california_test", "A"): partial(do.california_test, "A"),
    ("california_cv", "A"): partial(do.california_cv, "A", seed=0),
    ("california_cv", "A again"): partial(do.california_cv, "A", seed=1),
    ("repeated_cv", "13 x's"): partial(do.repeated_cv, "13 x's", range(1, 31)),
    ("california_test", "LLI"): partial(do.california_test, "LLI"),
    ("repeated_cv", "lstat"): partial(do.repeated_cv, "lstat", do.CV_KS),
    ("repeated_cv", "lstat + dis"): partial(do.repeated_cv, "lstat + dis", range(2, 51)),
    ("repeated_cv", "4 x's"): partial(do.repeated_cv, "4 x's", range(1, 31)),
    ("california_test", "LL"): partial(do.california_test, "LL"),
    ("repeated_cv", "min-max"): partial(do.repeated_cv, "4 x's", range(1, 31), scaling.min_max),
    ("california_cv", "LLI"): partial(do.california_cv, "LLI", seed=0),
    ("california_cv", "LL"): partial(do.california_cv, "LL", seed=0),
}


class Replay(NamedTuple):
    lstat_fits: Fitted  # On all the rows, along LSTATS.
    in_sample: Errors
    train_errors: Errors
    test_errors: Errors
    random_hold_outs: list[Curve]
    small_sets: SmallSets
    simulation: Split
    leave_one_out: Curve
    five_fold: list[Curve]
    fitted: dict[str, Fitted]  # In sample, for a choice of x's.
    repeated_cv: dict[str, list[Curve]]
    california_cv: dict[str, Curve]
    california_test: dict[str, Tested]


def replay(
    executor: Executor | None = None, progress: Callable[[int, int], None] = lambda *_: None
) -> Replay:
    """Run the long jobs on the executor, if any, and the short ones here in the meantime."""
    long_results = (executor.map if executor else map)(_call, LONG_JOBS.values())
    total = 1 + len(LONG_JOBS)
    progress(0, total)
    fields: dict[str, Any] = defaultdict(dict, _short_jobs())
    for done, (field, name) in enumerate(LONG_JOBS, start=1):
        progress(done, total)
        fields[field][name] = next(long_results)
    progress(total, total)
    return Replay(**fields)


def _call(job: Callable[[], Any]) -> Any:
    return job()


def _short_jobs() -> dict[str, Any]:
    n = len(boston().y)
    train, test = slides_split(boston(), "boston")
    lstat_fits = do.fitted(boston(), GRID, [2, 10, 50, 200])
    return {
        "lstat_fits": lstat_fits,
        "in_sample": do.errors(boston(), boston()),
        "train_errors": do.errors(train, train),
        "test_errors": do.errors(train, test),
        "random_hold_outs": do.random_hold_outs(),
        # Boston's true f is unknown, so a smooth fit to all the rows stands in for it.
        "small_sets": do.small_sets(f_at_20=lstat_fits.knn[50][LSTATS.index(20)]),
        "simulation": do.simulation(),
        "leave_one_out": do.lstat_cv(splitting.leave_one_out(n)),
        "five_fold": [do.lstat_cv(splitting.k_fold(n, 5, seed)) for seed in (0, 1)],
        "fitted": {
            xs: do.fitted(boston(xs), boston(xs).X, [5, 8, 30]) for xs in ("lstat + dis", "4 x's")
        },
    }
