"""The plots of sections 1 to 6, by the names that page.html knows them by."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from random import Random
from statistics import fmean

from .. import knn, scaling, tables
from ..distance import euclidean
from ..figures import Plot, by_complexity, error_plot, linear_axis
from ..figures.plot import BLUE, GREEN, INK, PENS, RED, Point
from ..study.choosing import average
from .data import Data, boston, slides_split
from .experiments import LSTATS, NOISE_SD, fitted
from .replay import Replay

Plots = Iterator[tuple[str, Plot]]

LSTAT = linear_axis("lstat (% of lower status)", [0, 38])
MEDV = linear_axis("medv ($1,000s)", [0, 50])


def cloud(data: Data) -> list[Point]:
    """The points (x, y) of data with one x."""
    return list(zip(data.column(), data.y, strict=True))


def along_lstat(fit: list[float]) -> list[Point]:
    """The points of a fitted curve."""
    return list(zip(LSTATS, fit, strict=True))


def one_x(run: Replay) -> Plots:
    """Sections 1 to 3."""

    def scatter(title: str, data: Data, label: str = "") -> Plot:
        plot = Plot(title, LSTAT, MEDV)
        plot.points(cloud(data), label=label)
        return plot

    fits, line = run.lstat_fits
    at_30 = LSTATS.index(30)
    plot = scatter("The line", boston())
    plot.line(along_lstat(line), BLUE, "a + b lstat")
    plot.marker((30, line[at_30]), INK, f"predicts {line[at_30]:.1f} at 30")
    yield "line", plot

    plot = scatter("kNN with k = 50", boston())
    plot.points(cloud(boston().rows(knn.nearest(boston().X, [30], 50))), RED, "the 50 nearest")
    plot.line(along_lstat(fits[50]), BLUE, "kNN")
    plot.marker((30, fits[50][at_30]), INK, f"predicts {fits[50][at_30]:.1f} at 30")
    yield "nearest_50", plot

    for k, fit in fits.items():
        plot = scatter(f"k = {k}", boston())
        plot.line(along_lstat(fit))
        yield f"fit_{k}", plot

    train, test = slides_split(boston(), "boston")
    plot = scatter("The slides' split", train, f"{len(train.y)} training rows")
    plot.points(cloud(test), RED, f"{len(test.y)} test rows")
    yield "split", plot

    for name, errors in ("in", run.in_sample), ("out of", run.test_errors):
        plot = error_plot(
            f"Error {name} sample", "RMSE", {"kNN": errors.knn}, room_for=[errors.line]
        )
        plot.level(errors.line, RED, f"the line: {errors.line:.2f}")
        yield f"{name}_sample".replace(" ", "_"), plot


def bias_and_variance(run: Replay) -> Plots:
    """Section 4."""
    sets, fits, split = run.small_sets
    for k in split:
        plot = Plot(f"k = {k}: predictions at lstat = 20", LSTAT, MEDV)
        for i, colour in enumerate([BLUE, RED, GREEN]):
            at_20 = fits[i][k][LSTATS.index(20)]
            plot.points(cloud(sets[i]), colour)
            plot.line(along_lstat(fits[i][k]), colour, f"set {i + 1}: {at_20:.1f}")
            plot.marker((20, at_20), colour)
        yield f"three_sets_{k}", plot

    parts = run.simulation
    total = {k: sum(parts[k]) + NOISE_SD**2 for k in parts}
    plot = error_plot(
        "The error at π/2, taken apart", "mean squared error", {"sum": total}, room_for=[0]
    )
    plot.line(by_complexity({k: parts[k][0] for k in parts}), RED, "bias²", dash=1)
    plot.line(by_complexity({k: parts[k][1] for k in parts}), GREEN, "variance")
    plot.level(NOISE_SD**2, INK, "noise", dash=2)
    yield "trade_off", plot


def cv_curves(run: Replay) -> Plots:
    """The CV curves of sections 5 and 6."""
    runs = run.repeated_cv
    yield "loocv", error_plot("Leave-one-out", "CV RMSE", {"LOOCV": run.leave_one_out})
    first, second = run.five_fold
    curves = {"5-fold": first, "5-fold again": second, "10-fold": runs["lstat"][0]}
    yield "k_fold", error_plot("5-fold twice, 10-fold once", "CV RMSE", curves)
    two = runs["lstat + dis"]
    curves = {f"mean of {len(two)} runs": average(two), "one run": two[0]}
    yield "average", error_plot("10-fold CV with lstat and dis", "CV RMSE", curves, behind=two)
    curves = {xs: average(runs[xs]) for xs in ("4 x's", "13 x's")}
    yield "four_and_13", error_plot("More columns are not always better", "mean CV RMSE", curves)


def units() -> Plots:
    """Section 6: one query's neighbours, before and after scaling."""
    X, query = boston("lstat + dis").X, [12.0, 7.0]
    before = knn.nearest(X, query, 30)
    for name, rescale in ("raw", list), ("standardized", scaling.standardize(X)):
        x, *points = [(float(lstat), float(dis)) for lstat, dis in map(rescale, [query, *X])]
        across, up = zip(*points, strict=True)
        axes = linear_axis(f"lstat, {name}", across), linear_axis(f"dis, {name}", up)
        plot = Plot(f"The 30 nearest, in {name} units", *axes, true_shape=True)
        plot.points(points)
        nearest = knn.nearest(points, x, 30)
        plot.points([points[i] for i in nearest if i in before], RED, "neighbour")
        if new := [points[i] for i in nearest if i not in before]:
            plot.points(new, BLUE, "new one")
        plot.marker(x, INK, "query")
        yield name, plot


def two_xs(run: Replay) -> Plots:
    """Section 6: kNN and the line on lstat and dis, as surfaces and against y."""
    data, in_sample = boston("lstat + dis"), run.fitted["lstat + dis"]
    centres = list(product([i / 2 for i in range(3, 77)], [i / 4 for i in range(4, 50)]))
    surface = fitted(data, [list(centre) for centre in centres], [30])
    axes = linear_axis(LSTAT.label, data.column(0)), linear_axis("dis", data.column(1))
    for name, title, heights, y_hat in (
        ("knn", "kNN with k = 30", surface.knn[30], in_sample.knn[30]),
        ("ols", "the linear fit", surface.line, in_sample.line),
    ):
        plot = Plot(f"The surface of {title}", *axes)
        by_centre = dict(zip(centres, heights, strict=True))
        plot.cells(by_centre, (1 / 2, 1 / 4), [15, 20, 25, 30, 35], "fitted medv")
        plot.points(zip(data.column(0), data.column(1), strict=True))
        yield f"{name}_surface", plot

        plot = Plot(f"y against {title}", linear_axis("fitted medv", [-5, 50]), MEDV)
        plot.points(zip(y_hat, data.y, strict=True))
        plot.line([(0, 0), (50, 50)], BLUE, "a perfect fit", dash=1)
        yield f"y_against_{name}", plot


def dangers() -> Plots:
    """Section 6: two dangers that the slides name and do not draw."""
    uniform, bins = Random(0).random, range(23)
    axes = linear_axis("distance ÷ mean distance", [0, 2.2]), linear_axis("% of rows", [0, 65])
    plot = Plot("Distances from one query, as p grows", *axes)
    for p, (colour, dash) in zip([2, 10, 100], PENS, strict=False):
        x, *X = ([uniform() for _ in range(p)] for _ in range(2001))
        distances = [euclidean(x_i, x) for x_i in X]
        mean = fmean(distances)
        counts = Counter(round(10 * d / mean) for d in distances)
        plot.line([(b / 10, 100 * counts[b] / len(X)) for b in bins], colour, f"p = {p}", dash)
    yield "curse", plot

    X, _ = tables.load("boston", "medv", ["crim", "lstat"])
    points = [(float(crim), float(lstat)) for crim, lstat in map(scaling.min_max(X), X)]
    squeezed = [point for point in points if point[0] < 0.1]
    axes = linear_axis("crim, after min-max", [0, 1]), linear_axis("lstat, after min-max", [0, 1])
    plot = Plot("A skewed column under min-max", *axes)
    plot.points([point for point in points if point[0] >= 0.1])
    plot.points(squeezed, RED, f"{len(squeezed) / len(X):.0%} of rows are below 0.1")
    yield "skew", plot
