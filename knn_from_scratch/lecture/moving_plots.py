"""The plots that a slider moves. Every frame is drawn here, and page.js only shows one of them."""

import json
from contextlib import AbstractContextManager

from ..cross_validation import best_k
from ..figures import Plot, complexity, error_plot
from ..figures.markup import element, escape
from ..figures.plot import BLUE, FAINT, INK, RED
from .boston_plots import LSTAT, MEDV, along_lstat, cloud
from .data import boston, slides_split
from .experiments import GRID, LSTATS
from .neighbours import Neighbours
from .replay import Replay

ROUND_KS = {2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 125, 150, 200}


class Slider:
    """A control with a sentence for each position, and the frames that it switches between."""

    def __init__(self, name: str, sentences: list[str], start: int) -> None:
        self.name, self.sentences, self.start = name, sentences, start

    def frame(self, plot: Plot, position: int) -> AbstractContextManager[None]:
        """Marks drawn inside a `with` show only at this position."""
        display = "inline" if position == self.start else "none"
        return plot.group(data_slider=self.name, data_position=position, display=display)

    def html(self) -> str:
        """The control, and the sentence for where it starts."""
        control = element(
            "input",
            type="range",
            id=self.name,
            max=len(self.sentences) - 1,
            value=self.start,
            data_sentences=json.dumps(self.sentences),
        )
        sentence = element("output", escape(self.sentences[self.start]), for_=self.name)
        return control.removesuffix("</input>") + sentence


def choosing_k(run: Replay) -> tuple[Slider, dict[str, Plot]]:
    """The fit to the training rows, and its two errors, from the largest k to the smallest."""
    inside, outside = run.train_errors.knn, run.test_errors.knn
    ks = sorted(ROUND_KS | {best_k(outside)}, reverse=True)
    sentences = [
        f"k = {k}: RMSE {inside[k]:.2f} in sample, {outside[k]:.2f} out of sample" for k in ks
    ]
    slider = Slider("k", sentences, start=ks.index(best_k(outside)))
    errors = error_plot("Its errors", "RMSE", {"out of sample": outside, "in sample": inside})
    for position, k in enumerate(ks):
        with slider.frame(errors, position):
            errors.line(
                [(complexity(k), errors.y.low), (complexity(k), errors.y.high)], INK, dash=2
            )
            errors.marker((complexity(k), inside[k]))
            errors.marker((complexity(k), outside[k]), label="the slider's k")
    return slider, {"moving_fit": _moving_fit(slider, ks), "moving_errors": errors}


def _moving_fit(slider: Slider, ks: list[int]) -> Plot:
    train, _ = slides_split(boston(), "boston")
    # In order of lstat, any query's neighbours are one run of rows: a first and a last.
    train = train.rows(sorted(range(len(train.y)), key=train.X.__getitem__))
    near = Neighbours(train, GRID, sorted(ks))
    fits = near.predictions()
    plot = Plot(f"kNN on the {len(train.y)} training rows", LSTAT, MEDV)
    with plot.group(id="rows", data_lstats=json.dumps(LSTATS)):
        plot.points(cloud(train))
    for position, k in enumerate(ks):
        answers = [
            [rows[0], rows[-1], f"{y_hat:.1f}"]
            for rows, y_hat in zip(near.voters(k), fits[k], strict=True)
        ]
        with slider.frame(plot, position), plot.group(data_answers=json.dumps(answers)):
            plot.line(along_lstat(fits[k]))
    with plot.group(id="neighbours"):  # Left empty, above the curve, for the script to fill.
        plot.points([], RED)
    with plot.group(id="query", display="none"):
        plot.marker((0, 0))
    return plot


def redrawing(run: Replay) -> tuple[Slider, dict[str, Plot]]:
    """The fits at k = 2 and k = 20, one training set at a time."""
    sets, fits, split = run.small_sets
    at_20 = [{k: fit[k][LSTATS.index(20)] for k in fit} for fit in fits]
    sentences = [
        f"Set {number}: at lstat = 20, k = 2 predicts {at[2]:.1f} and k = 20 predicts {at[20]:.1f}"
        for number, at in enumerate(at_20, start=1)
    ]
    slider, plots = Slider("set", sentences, start=0), {}
    for k, (bias_squared, variance) in split.items():
        title = f"k = {k}: bias² {bias_squared:.1f}, variance {variance:.1f}"
        plot = plots[f"moving_sets_{k}"] = Plot(title, LSTAT, MEDV)
        for fit in fits:
            plot.line(along_lstat(fit[k]), FAINT, f"all {len(sets)} sets")
        plot.line(along_lstat(run.lstat_fits.knn[50]), RED, "stand-in for f", dash=1)
        for position, (train, fit) in enumerate(zip(sets, fits, strict=True)):
            with slider.frame(plot, position):
                plot.points(cloud(train), BLUE)
                plot.line(along_lstat(fit[k]), BLUE, "this set")
                plot.marker((20, at_20[position][k]))
    return slider, plots
