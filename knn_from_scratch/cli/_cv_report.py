"""What `cv` found, for a terminal and as a picture."""

import math
from collections.abc import Iterator, Sequence

from ..study import Plan, Report

PLOT_WIDTH, PLOT_HEIGHT = 60, 10
MOST_LABELS_SHOWN = 20


def report_lines(report: Report, plan: Plan) -> Iterator[str]:
    """The report, line by line."""
    cv, test = report.cv, report.test
    folds = "leave-one-out" if report.n_folds == cv.rows else f"{report.n_folds}, seed {plan.seed}"
    yield f"Target    {report.target}"
    yield f"Features  {', '.join(report.features)} (scale: {plan.scale})"
    yield f"Rows      {cv.rows:,}" + (f", and {test.rows:,} set aside to test" if test else "")
    yield f"Folds     {folds}" + (f", {report.repeats} repeats" if report.repeats > 1 else "")
    if report.steps:
        steps = [[f"+ {name}", str(k), _figure(error)] for name, k, error in report.steps]
        yield from _table([["Forward selection", "best k", f"CV {report.measure}"], *steps])
    if len(report.curve) > 1:
        yield from _curve_lines(report)

    columns = {f"CV {report.measure}": cv} | ({f"Test {report.measure}": test} if test else {})
    models = {"knn": f"kNN, best k = {report.best_k}", "line": "line", "plain": report.plain_guess}
    errors = [
        [label, *(_figure(getattr(column, model)) for column in columns.values())]
        for model, label in models.items()
        if model != "line" or not report.confusion
    ]
    yield from _table([["", *columns], *errors])
    if len(report.confusion) > MOST_LABELS_SHOWN:
        yield "\nThe confusion table is too wide to show, but --json has it."
    elif report.confusion:
        counts = [[true, *map(str, row.values())] for true, row in report.confusion.items()]
        yield from _table([["true \\ predicted", *report.confusion], *counts])
    if report.notes:
        yield "\n" + "\n".join(report.notes)


def _curve_lines(report: Report) -> Iterator[str]:
    """The curve in characters. Like the slides, it spaces k by its logarithm."""
    curve, best = report.curve, report.best_k
    first, last, low, high = min(curve), max(curve), min(curve.values()), max(curve.values())
    grid = [[" "] * PLOT_WIDTH for _ in range(PLOT_HEIGHT)]
    for k in [*curve, best]:
        across = math.log(k / first) / math.log(last / first)
        down = (high - curve[k]) / (high - low) if high > low else 1
        mark = "o" if k == best else "*"
        grid[round(down * (PLOT_HEIGHT - 1))][round(across * (PLOT_WIDTH - 1))] = mark
    ticks = [_figure(high), *[""] * (PLOT_HEIGHT - 2), _figure(low)]
    margin = max(map(len, ticks))
    yield f"\nCV {report.measure} by k (o is the best)"
    for tick, row in zip(ticks, grid, strict=True):
        yield f"{tick:>{margin}} |{''.join(row)}".rstrip()
    yield f"{'':{margin}} +{'-' * PLOT_WIDTH}"
    yield f"{'':{margin}}  {first:<10}{'k, on a log scale':^{PLOT_WIDTH - 20}}{last:>10}"


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """After an empty line, names to the left and figures to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    yield ""
    for name, *figures in rows:
        yield "  ".join([name.ljust(first), *map(str.rjust, figures, widths)])


def _figure(error: float | None) -> str:
    if error is None:
        return "none"
    return f"{error:,.0f}" if 1e3 <= error < 1e15 else f"{error:#.4g}"


def save_plot(report: Report, path: str) -> None:
    """Write the CV curve as SVG, with a level for each rival."""
    from ..figures import cv_curve

    rivals = {"line": report.cv.line, report.plain_guess: report.cv.plain}
    svg = cv_curve(
        report.curve,
        best_k=report.best_k,
        title=f"{report.target} from {', '.join(report.features)}",
        y_label=f"CV {report.measure}",
        baselines={name: error for name, error in rivals.items() if error is not None},
    )
    with open(path, "w", encoding="utf-8") as file:
        file.write(svg)
