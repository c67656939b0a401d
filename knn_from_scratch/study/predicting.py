"""Fit a model to one table, and predict the rows of another."""

import math
from typing import Any, NamedTuple

from .._checks import smallest_training_set
from .._types import Number
from ..fast import Executor
from ..tables import Dataset, NewRows, unused_name
from . import models
from .choosing import Chooser, Show, counter, edge_notes
from .plan import Plan


class Predictions(NamedTuple):
    """The columns to add to the new rows: any vote shares, then the prediction."""

    names: list[str]
    rows: list[list[Any]]  # A row that lacks a feature has None in each column.
    coefficients: list[tuple[str, Number]]  # Of the line.
    notes: list[str]


def predict(
    data: Dataset,
    new: NewRows,
    plan: Plan = Plan(),  # noqa: B008 (a Plan cannot be changed)
    *,
    model: str = "knn",
    executor: Executor = None,
    show: Show = lambda message: None,
) -> Predictions:
    """Predict with "knn" or "ols". Unless the plan has just one k, CV on `data` chooses it."""
    labels, notes = models.labels_of(data), data.notes[:]
    coefficients: list[tuple[str, Number]] = []
    if model == "knn":
        k, why = _choose_k(data, plan, executor, show)
        notes += why
        options = {"scaler": plan.scaler, "executor": executor}
        progress = counter(show, "Predicting")
        y_hat = models.knn_predictions(data, new.features, k, progress=progress, **options)
    elif model != "ols":
        raise ValueError(f"model must be knn or ols, not {model!r}")
    elif labels:
        raise ValueError(f"the line predicts numbers, but {data.target.name!r} holds labels")
    elif plan.ks is not None:
        raise ValueError("--k is for kNN: the line has no k")
    else:
        y_hat, coefficients = models.line_predictions(data, new.features)

    names = [f"share_{label}" for label in labels] + ["prediction"]
    names = [unused_name(new.table, name) for name in names]
    rows: list[list[Any]] = [[None] * len(names)] * len(new.table.lines)
    for i, value in zip(new.complete, y_hat, strict=True):
        rows[i] = _vote_cells(value, labels) if labels else [_in_own_units(value, data.logged)]
    return Predictions(names, rows, coefficients, notes + _remarks(data, new, names[-1]))


def _choose_k(data: Dataset, plan: Plan, executor: Executor, show: Show) -> tuple[int, list[str]]:
    if plan.ks is not None and len(plan.ks[:2]) == 1:
        return plan.ks[0], []
    chooser = Chooser(data, plan, executor, show)
    [choice], folds = chooser.judge([data.features]), chooser.splits[0]
    measure = "error rate" if data.target.is_text else "RMSE in logs" if data.logged else "RMSE"
    chosen = (
        f"Chose k = {choice.k} by {len(folds):,}-fold cross-validation "
        f"({measure} {choice.error:.4g})."
    )
    return choice.k, [chosen, *edge_notes(choice, smallest_training_set(folds))]


def _vote_cells(shares: dict[str, Number], labels: list[str]) -> list[Any]:
    return [*(float(shares[label]) for label in labels), models.winner(shares, labels)]


def _in_own_units(y_hat: float, logged: bool) -> float:
    try:
        return math.exp(y_hat) if logged else y_hat
    except OverflowError:
        raise ValueError(f"a prediction, exp({y_hat:.4g}), is too large to write") from None


def _remarks(data: Dataset, new: NewRows, column: str) -> list[str]:
    notes, name, n = [], data.target.name, len(new.table.lines)
    if data.logged:
        notes.append(
            f"The model is of log({name}). Predictions are turned back into {name} by exp."
        )
    if len(new.complete) < n:
        notes.append(f"No prediction for {n - len(new.complete):,} of {n:,} rows: missing values.")
    if column != "prediction":
        notes.append(f"{new.table.name} has a column 'prediction', so the new one is {column!r}.")
    return notes
