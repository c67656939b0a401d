"""Redraw the README's two figures. From the clone's root: python -m docs.figures.remake"""

from pathlib import Path

from knn_from_scratch.lecture.boston_plots import one_x
from knn_from_scratch.lecture.replay import replay

FOLDER = Path(__file__).parent
DESCRIPTIONS = {
    "nearest_50": "Boston house values against lstat, with kNN's fit and one query's neighbours.",
    "out_of_sample": "Test RMSE against complexity: a U, whose bottom is well below the line's.",
}


def drawings(run):
    """What each file should hold."""
    plots = dict(one_x(run))
    return {FOLDER / f"{name}.svg": plots[name].svg(text) for name, text in DESCRIPTIONS.items()}


if __name__ == "__main__":
    for path, svg in drawings(replay()).items():
        path.write_text(svg, encoding="utf-8")
