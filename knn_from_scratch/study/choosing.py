"""Which k, and which features? Those with the least cross-validated error."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from .. import fast
from .._arithmetic import mean, tied
from .._types import Scaler
from ..cross_validation import best_k
from ..fast import Executor
from ..tables import Column, Dataset, Encoding
from .models import labels_of, y_of
from .plan import Plan, Split

Curve = dict[int, float]
Show = Callable[[str], None]  # Takes a message about how far the work has come.


class Choice(NamedTuple):
    """A set of features, with their CV curve."""

    features: list[Column]
    curve: Curve

    @property
    def k(self) -> int:
        """The best k."""
        return best_k(self.curve)

    @property
    def error(self) -> float:
        """The CV error at the best k."""
        return self.curve[self.k]


class Chooser:
    """Judges sets of features by kNN, all on the same folds."""

    def __init__(self, data: Dataset, plan: Plan, executor: Executor, show: Show) -> None:
        self.labels = labels_of(data)
        self.y = y_of(data, self.labels)
        self.splits = plan.splits(len(self.y))
        ks = plan.ks_for(self.splits[0])
        self._curve = partial(_curve, self.y, bool(self.labels), ks, plan.scaler)
        self._executor, self._show = executor, show

    def judge(self, feature_sets: list[list[Column]], doing: str = "Choosing k") -> list[Choice]:
        """Each set's curve, averaged over the repeats."""
        progress = counter(self._show, doing)
        jobs = [(features, folds) for features in feature_sets for folds in self.splits]
        if len(jobs) == 1:  # Then it is the folds that are spread over the executor.
            curves = [self._curve(jobs[0], executor=self._executor, progress=progress)]
        else:
            curves = []
            for curve in (self._executor.map if self._executor else map)(self._curve, jobs):
                curves.append(curve)
                progress(len(curves), len(jobs))
        repeats = len(self.splits)
        return [
            Choice(features, average(curves[i * repeats : (i + 1) * repeats]))
            for i, features in enumerate(feature_sets)
        ]

    def select(self, features: list[Column]) -> list[Choice]:
        """Forward selection: add the feature that helps most, until none helps. Gives each step."""
        Encoding(features)  # Too many columns are refused now, and not after many steps.
        steps: list[Choice] = []
        chosen: list[Column] = []
        while rest := [feature for feature in features if feature not in chosen]:
            trials = [[*chosen, feature] for feature in rest]
            doing = f"Choosing feature {len(chosen) + 1}"
            best = min(self.judge(trials, doing), key=lambda choice: choice.error)
            if steps and (best.error > steps[-1].error or tied(best.error, steps[-1].error)):
                break
            steps.append(best)
            chosen = best.features
        return steps


def counter(show: Show, doing: str) -> Callable[[int, int], None]:
    """A function from (done, total) to a message on show."""
    show(doing)
    return lambda done, total: show(f"{doing}: {done / total:.0%}")


def edge_notes(choice: Choice, largest_possible: int) -> list[str]:
    """A warning if the curve may go on falling outside the values of k that were tried."""
    low, high = min(choice.curve), max(choice.curve)
    if low == high or choice.k not in (low, high):
        return []
    possible = choice.k not in (1, largest_possible)
    advice = "try a wider one with --k" if possible else "no k lies beyond it"
    return [f"The best k is at the edge of the range: {advice}."]


def _curve(
    y: list[Any],
    classify: bool,
    ks: Iterable[int],
    scaler: Scaler | None,
    job: tuple[list[Column], Split],
    **options: Any,
) -> Curve:
    # One encoding serves every fold, and leaks nothing: the column of a category that a fold's
    # training rows lack is constant there, so it cannot make one of them nearer than another.
    features, folds = job
    by_k = fast.error_rate_by_k if classify else fast.rmse_by_k
    return by_k(Encoding(features).rows(features), y, ks, folds, scaler=scaler, **options)


def average(curves: list[Curve]) -> Curve:
    """The mean error at each k."""
    return {k: float(mean([curve[k] for curve in curves])) for k in curves[0]}
