"""The illustrated page: page.html, with each {{kind argument}} in it filled in."""

import inspect
import re
from collections.abc import Callable, Iterable
from importlib import import_module
from itertools import chain
from pathlib import Path

from ..figures import Plot
from ..figures.markup import element, escape
from . import boston_plots, california_plots, moving_plots
from .replay import Replay
from .sections import Section
from .verdicts import MEANINGS, shown

FOLDER = Path(__file__).parent
SIGNATURE = '<meta name="generator" content="knn_from_scratch">'  # Marks a page as safe to replace.


def still_plots(run: Replay) -> dict[str, Plot]:
    """The plots that no slider moves, by name."""
    return dict(
        chain(
            boston_plots.one_x(run),
            boston_plots.bias_and_variance(run),
            boston_plots.cv_curves(run),
            boston_plots.units(),
            boston_plots.two_xs(run),
            boston_plots.dangers(),
            california_plots.bigger_n(run),
        )
    )


def page(run: Replay, lecture: list[Section]) -> str:
    """One HTML document that needs no other file."""
    plots, sliders = still_plots(run), {}
    for slider, moved in moving_plots.choosing_k(run), moving_plots.redrawing(run):
        sliders[slider.name] = slider
        plots |= moved
    # The prose quotes a result by its name: a claim, or the first figure of a finding.
    figures = {claim.name: claim.ours for section in lecture for claim in section.claims}
    figures |= {name: ours[0] for section in lecture for name, ours in section.findings}

    def plot(argument: str) -> str:
        name, description = argument.split(" ", 1)
        return plots[name].svg(description)

    fillers: dict[str, Callable[[str], str]] = {
        "file": _read,
        "plot": plot,
        "slider": lambda name: sliders[name].html(),
        "source": _source,
        "figure": lambda name: shown(figures[name]),
        "claims": lambda _: "\n".join(map(_claims, lecture)),
        "verdicts": lambda _: "\n".join(_cells(["dt", "dd"], pair) for pair in MEANINGS.items()),
    }

    def fill(gap: re.Match[str]) -> str:
        kind, *argument = gap[1].split()
        return fillers[kind](" ".join(argument))

    return re.sub(r"\{\{(.+?)\}\}", fill, _read("page.html"), flags=re.DOTALL)


def _read(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


def _source(path: str) -> str:
    """A chapter's function, such as knn.fit, from the source, with its docstring set apart."""
    chapter, name = path.split(".")
    function = getattr(import_module(f"..{chapter}", __package__), name)
    head, docstring, body = inspect.getsource(function).split('"""', 2)
    code = escape(head) + element("i", escape(f'"""{docstring}"""')) + escape(body)
    return element("pre", element("code", code), data_file=f"{chapter}.py", tabindex=0)


def _claims(section: Section) -> str:
    """A section's part of the table of claims."""
    heading = element("th", escape(f"{section.number}. {section.title}"), colspan=5)
    rows = [
        element(
            "tr",
            _cells(["td"] * 5, [name, slide, shown(ours, slide), verdict, note]),
            class_=verdict.split()[0],
        )
        for name, slide, ours, verdict, note in section.claims
    ]
    return element("tbody", element("tr", heading) + "\n".join(rows)) if rows else ""


def _cells(tags: list[str], texts: Iterable[str]) -> str:
    return "".join(element(tag, escape(text)) for tag, text in zip(tags, texts, strict=True))
