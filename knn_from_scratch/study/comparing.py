"""How well does kNN do at its best k, beside the line and the plain guess?"""

from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple

from .. import fast, splitting
from .._arithmetic import mean
from .._checks import smallest_training_set
from ..fast import Executor
from ..tables import Dataset, Encoding
from . import models
from .choosing import Choice, Chooser, Curve, Show, counter, edge_notes
from .plan import Plan


class Errors(NamedTuple):
    """Each model's RMSE, or error rate, on the same rows."""

    rows: int
    knn: float
    line: float | None
    plain: float  # Of the mean, or of the majority's label.


class Report(NamedTuple):
    """What `cross_validate` found."""

    target: str
    features: list[str]
    n_folds: int
    repeats: int
    curve: Curve
    best_k: int
    cv: Errors
    test: Errors | None
    no_line: str | None  # Why the line has no CV error.
    steps: list[tuple[str, int, float]]  # Of forward selection: the feature, best k and error.
    confusion: dict[str, dict[str, int]]  # Rows by true label, then by predicted label.
    notes: list[str]

    @property
    def measure(self) -> str:
        """What the errors are."""
        return "error rate" if self.confusion else "RMSE"

    @property
    def plain_guess(self) -> str:
        """What the model that ignores x is."""
        return "majority" if self.confusion else "mean"

    def as_json(self) -> dict[str, Any]:
        """The report as `cv --json` prints it."""
        measure = self.measure.lower().replace(" ", "_")

        def named(errors: Errors) -> dict[str, Any]:
            return {
                "rows": errors.rows,
                f"knn_{measure}": errors.knn,
                "ols_rmse": errors.line,
                f"{self.plain_guess}_{measure}": errors.plain,
            }

        return {
            "target": self.target,
            "features": self.features,
            "folds": self.n_folds,
            "repeats": self.repeats,
            "k": list(self.curve),
            "rmse": None,
            measure: list(self.curve.values()),
            "best_k": self.best_k,
            **named(self.cv),
            "ols_reason": self.no_line,
            "test": self.test and named(self.test),
            "selection": [{"feature": f, "best_k": k, measure: e} for f, k, e in self.steps],
            "confusion": self.confusion or None,
            "notes": self.notes,
        }


def cross_validate(
    data: Dataset,
    plan: Plan = Plan(),  # noqa: B008 (a Plan cannot be changed)
    *,
    select: bool = False,
    test_size: float | None = None,
    executor: Executor = None,
    show: Show = lambda message: None,
) -> Report:
    """Choose k, and the features too if `select`, after setting `test_size` rows aside."""
    data, test = _set_aside(data, test_size, plan.seed)
    chooser = Chooser(data, plan, executor, show)
    steps = chooser.select(data.features) if select else []
    choice = steps[-1] if select else chooser.judge([data.features])[0]
    data = data._replace(features=choice.features)

    show("Comparing")
    y, splits, classify = chooser.y, chooser.splits, data.target.is_text
    plain = [models.error(y, models.cv_plain_guess(y, each, classify), classify) for each in splits]
    line, no_line = None, None
    try:
        line = None if classify else models.cv_line(data, splits)
    except models.NoLineError as problem:
        no_line = str(problem)
    options = {"scaler": plan.scaler, "executor": executor, "progress": counter(show, "Comparing")}
    return Report(
        target=f"log({data.target.name})" if data.logged else data.target.name,
        features=[feature.name for feature in data.features],
        n_folds=len(splits[0]),
        repeats=len(splits),
        curve=choice.curve,
        best_k=choice.k,
        cv=Errors(len(y), choice.error, line, float(mean(plain))),
        test=test and _test_errors(data, test, choice.k, options),
        no_line=no_line,
        steps=[(step.features[-1].name, step.k, step.error) for step in steps],
        confusion=_confusion(chooser, choice, options) if classify else {},
        notes=[
            *data.notes,
            *([f"{no_line}."] if no_line else []),
            *edge_notes(choice, smallest_training_set(splits[0])),
            *_cautions(data, select, tested=test is not None),
        ],
    )


def _set_aside(data: Dataset, size: float | None, seed: int) -> tuple[Dataset, Dataset | None]:
    """The rows to choose with, and those to test on: `size` of them, or that share if below 1."""
    if size is None:
        return data, None
    n = len(data.target.values)
    n_test = max(1, round(size * n)) if 0 < size < 1 else size
    if not 1 <= n_test <= n - 2 or n_test % 1:
        raise ValueError(
            "--test-size must be a share, such as 0.25, or a number of rows, "
            f"and leave at least 2 of the {n:,} rows to train on"
        )
    train, test = splitting.train_test(n, n - int(n_test), seed)
    # A name that repeats only in a test row must not be a feature because of that row.
    return data.take(train).without_identifiers(), data.take(test)


def _test_errors(data: Dataset, test: Dataset, k: int, options: dict[str, Any]) -> Errors:
    by_name = {feature.name: feature for feature in test.features}
    new = [by_name[feature.name] for feature in data.features]
    labels, classify = models.labels_of(data), data.target.is_text
    y = models.y_of(test, labels)
    knn = models.knn_predictions(data, new, k, **options)
    line = None
    if classify:
        knn = [labels.index(models.winner(shares, labels)) for shares in knn]
    else:
        with suppress(models.NoLineError):  # Then it failed in CV too, which says why.
            y_hat, _ = models.line_predictions(data, new)
            line = models.error(y, y_hat, classify)
    plain = [models.plain_guess(models.y_of(data, labels), classify)] * len(y)
    return Errors(len(y), models.error(y, knn, classify), line, models.error(y, plain, classify))


def _confusion(
    chooser: Chooser, choice: Choice, options: dict[str, Any]
) -> dict[str, dict[str, int]]:
    """On the folds of the first repeat, so that each row counts once."""
    X = Encoding(choice.features).rows(choice.features)
    y_hat = fast.cv_labels(X, chooser.y, choice.k, chooser.splits[0], **options)
    counts, labels = Counter(zip(chooser.y, y_hat, strict=True)), list(enumerate(chooser.labels))
    return {true: {said: counts[i, j] for j, said in labels} for i, true in labels}


def _cautions(data: Dataset, selected: bool, tested: bool) -> list[str]:
    notes = []
    if data.logged:
        name = data.target.name
        notes.append(f"Errors are in natural logs of {name}: 0.1 is a miss of about 10%.")
    if selected:
        cure = "trust the test error" if tested else "for a fair one, add --test-size 0.25"
        notes.append(f"The CV error is optimistic, as the same folds chose the features: {cure}.")
    return notes
