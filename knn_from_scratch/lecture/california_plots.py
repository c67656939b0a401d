"""The plots of section 7. With 20,640 rows, dots would hide each other, so rows are binned."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

from ..figures import Axis, Plot, error_plot, linear_axis
from ..figures.plot import RED, Point
from .boston_plots import Plots
from .data import california, slides_split
from .experiments import SLIDES_K
from .replay import Replay

LOG_VALUE = linear_axis("y = log(median value)", [9.6, 13.2])


def bigger_n(run: Replay) -> Plots:
    """Maps, y against income, the CV curves and the test predictions."""
    data = california("LLI")
    _, test = slides_split(data, "california")
    yield "map", _map("y in all 20,640 districts", data.X, data.y)
    yield (
        "map_LL",
        _map("LL's predictions of the test rows", test.X, run.california_test["LL"].y_hat),
    )
    income = linear_axis("median income ($10,000s)", data.column(2))
    yield "income", _counts("y against income", income, data.column(2), data.y)
    curves = {xs: run.california_cv[xs] for xs in ("LL", "LLI", "A", "A again")}
    yield "california_cv", error_plot("5-fold CV on the training rows", "CV RMSE", curves)
    for xs in "LL", "A":
        title = f"Test rows: y against {xs}, k = {SLIDES_K[xs]}"
        predicted = LOG_VALUE._replace(label="predicted y")
        plot = _counts(title, predicted, run.california_test[xs].y_hat, test.y)
        plot.line([(9.6, 9.6), (13.2, 13.2)], RED, "a perfect prediction", dash=1)
        yield f"test_{xs}", plot


def _map(title: str, X: list[list[float]], y: list[float]) -> Plot:
    axes = linear_axis("longitude", [-124.4, -114.3]), linear_axis("latitude", [32.5, 42])
    plot, size = Plot(title, *axes, true_shape=True), (0.15, 0.15)
    bins = _binned([(row[0], row[1]) for row in X], y, size)
    means = {centre: fmean(values) for centre, values in bins.items()}
    plot.cells(means, size, [11, 11.4, 11.8, 12.2, 12.6], "mean in a cell")
    return plot


def _counts(title: str, axis: Axis, x: list[float], y: list[float]) -> Plot:
    plot, size = Plot(title, axis, LOG_VALUE), ((axis.high - axis.low) / 64, 0.09)
    bins = _binned(zip(x, y, strict=True), y, size)
    counts = {centre: len(values) for centre, values in bins.items()}
    plot.cells(counts, size, [2, 5, 10, 20, 50], "rows in a cell")
    return plot


def _binned(points: Iterable[Point], values: list[float], size: Point) -> dict[Point, list[float]]:
    """The values of the points in each cell of a grid, by the cell's centre."""
    bins, (width, height) = defaultdict(list), size
    for (x, y), value in zip(points, values, strict=True):
        bins[round(x / width) * width, round(y / height) * height].append(value)
    return bins
