"""Independent pieces of work, done here or on an executor."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Optional, TypeVar

if TYPE_CHECKING:  # Importing it takes a tenth as long as cross-validating Boston.
    import concurrent.futures

Executor = Optional["concurrent.futures.Executor"]
Progress = Callable[[int, int], None] | None
Item = TypeVar("Item")
Result = TypeVar("Result")

# Fixed, and not the number of cores, so that sums are grouped in the same way on every machine.
MOST_BATCHES = 12


def in_batches(
    work: Callable[[Sequence[Item]], Result],
    items: Sequence[Item],
    executor: Executor,
    progress: Progress,
    most: int = MOST_BATCHES,
) -> list[Result]:
    """work(batch) for consecutive batches of the items; progress(done, total) after each."""
    n, n_batches = len(items), min(len(items), most, MOST_BATCHES)
    batches = [items[n * b // n_batches : n * (b + 1) // n_batches] for b in range(n_batches)]
    results = []
    for result in map(work, batches) if executor is None else executor.map(work, batches):
        results.append(result)
        if progress is not None:
            progress(len(results), n_batches)
    return results
