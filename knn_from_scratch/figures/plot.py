"""A plot: marks between two axes, with a title above and a legend below."""

import textwrap
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from .axes import Axis
from .markup import element, escape, text

Point = tuple[float, float]

# Okabe and Ito's colours, and six steps of viridis: both survive colour blindness.
BLUE, RED, GREEN, PURPLE = "#0072b2", "#d55e00", "#009e73", "#cc79a7"
SHADES = ("#fde725", "#7ad151", "#22a884", "#2a788e", "#414487", "#440154")
INK, GREY, FAINT = "#222222", "#8a8a8a", "#dedede"
DASHES = ("none", "7 4", "2 3")
PENS = ((BLUE, 0), (RED, 1), (GREEN, 2), (PURPLE, 0))  # Dashes tell lines apart in grey print too.

# The frame's top left corner is (0, 0). The picture grows around it to fit its words.
WIDTH, HEIGHT = 380, 260
RIGHT_MARGIN = 20
TITLE_LETTERS = 38  # In a line, even if they are bold capitals.
LINE, LETTER = 20, 8.4  # The height of a line of text, and a generous width for a letter.


class Plot:
    """Add marks in the data's units, then call `svg`. A mark with a label joins the legend."""

    def __init__(self, title: str, x: Axis, y: Axis, *, true_shape: bool = False) -> None:
        if true_shape:  # A unit is as long across as up, so that distances look as they are.
            unit = max((x.high - x.low) / WIDTH, (y.high - y.low) / HEIGHT)
            x, y = x.widened(unit * WIDTH), y.widened(unit * HEIGHT)
        self.title, self.x, self.y = title, x, y
        self._marks: list[str] = []
        self._legend: dict[str, str] = {}
        self._colour_bar = ""

    def pixel(self, x: float, y: float) -> Point:
        """Where a point is drawn."""
        return round(WIDTH * self.x.share(x), 1), round(HEIGHT * (1 - self.y.share(y)), 1)

    def points(self, points: Iterable[Point], colour: str = GREY, label: str = "") -> None:
        """A cloud of small dots."""
        pixels = (self.pixel(*point) for point in points)
        dots = "".join(element("circle", cx=x, cy=y, r=2.6) for x, y in pixels)
        opacity = 0.45 if colour == GREY else 0.85
        self._marks.append(element("g", dots, fill=colour, fill_opacity=opacity))
        self._legend[label] = element("circle", cx=11, r=4, fill=colour)

    def marker(self, point: Point, colour: str = INK, label: str = "") -> None:
        """A diamond that picks out one point."""
        diamond = element("path", d="M0-8 8 0 0 8-8 0z", fill=colour, stroke="white")
        self._marks.append(_moved(diamond, *self.pixel(*point)))
        self._legend[label] = _moved(diamond, 11, 0)

    def line(
        self, points: Iterable[Point], colour: str = BLUE, label: str = "", dash: int = 0
    ) -> None:
        """A line through the points: solid, dashed (1) or dotted (2)."""
        pen = {"fill": "none", "stroke": colour, "stroke_dasharray": DASHES[dash]}
        path = " ".join("{:g},{:g}".format(*self.pixel(*point)) for point in points)
        self._marks.append(element("polyline", points=path, stroke_width=2.2, **pen))
        self._legend[label] = element("path", d="M0 0h22", stroke_width=2.2, **pen)

    def level(self, y: float, colour: str, label: str, dash: int = 1) -> None:
        """A horizontal line across the plot."""
        self.line([(self.x.low, y), (self.x.high, y)], colour, label, dash)

    def cells(
        self, values: Mapping[Point, float], size: Point, breaks: Sequence[float], label: str
    ) -> None:
        """Rectangles of one size, by centre, shaded by where each value falls among five breaks."""
        outlines = dict.fromkeys(SHADES, "")
        for (x, y), value in values.items():
            left, top = self.pixel(x - size[0] / 2, y + size[1] / 2)
            right, bottom = self.pixel(x + size[0] / 2, y - size[1] / 2)
            outline = f"M{left:g} {top:g}H{right:g}V{bottom:g}H{left:g}z"
            outlines[SHADES[bisect_right(breaks, value)]] += outline
        for shade, outline in outlines.items():
            self._marks.append(element("path", d=outline, fill=shade, shape_rendering="crispEdges"))
        self._colour_bar = _colour_bar(breaks, label)

    @contextmanager
    def group(self, **attributes: str | float) -> Iterator[None]:
        """Gather the marks drawn inside a `with`, for a script to find."""
        start = len(self._marks)
        yield
        self._marks[start:] = [element("g", "".join(self._marks[start:]), **attributes)]

    def svg(self, description: str) -> str:
        """The picture, fit to be a file or part of a page. `description` is for screen readers."""
        left = -max(4, *map(len, self.y.ticks.values())) * LETTER - 30
        width = WIDTH + RIGHT_MARGIN - left
        title, top = self._title()
        legend, bottom = self._key(left + 10, HEIGHT + 3.3 * LINE)
        parts = [
            element("title", escape(self.title)),
            element("desc", escape(description)),
            element("rect", x=left, y=top, width=width, height=bottom - top, rx=6, fill="white"),
            *self._axes(left),
            element("svg", "\n".join(self._marks), width=WIDTH, height=HEIGHT),  # This clips them.
            *title,
            *legend,
        ]
        return element(
            "svg",
            "\n".join(parts),
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"{left:g} {top:g} {width:g} {bottom - top:g}",
            width=width,
            role="img",
            font_family="Helvetica, Arial, sans-serif",
            font_size=15,
            fill=INK,
        )

    def _axes(self, left: float) -> Iterator[str]:
        for tick, words in self.x.ticks.items():
            x = WIDTH * self.x.share(tick)
            yield element("path", d=f"M{x:.1f} 0V{HEIGHT}", stroke=FAINT, stroke_width=0.6)
            yield text(words, x, HEIGHT + 18)
        for tick, words in self.y.ticks.items():
            y = HEIGHT * (1 - self.y.share(tick))
            yield element("path", d=f"M0 {y:.1f}H{WIDTH}", stroke=FAINT, stroke_width=0.6)
            yield text(words, -6, y + 5, "end")
        for tick, words in self.x.top_ticks.items():
            x = WIDTH * self.x.share(tick)
            yield element("path", d=f"M{x:.1f} 0v-5", stroke=GREY) + text(words, x, -9)
        if self.x.top_ticks:
            yield text("k =", -14, -9, "end")
        yield element("rect", width=WIDTH, height=HEIGHT, fill="none", stroke=GREY)
        yield text(_shortened(self.x.label, WIDTH), WIDTH / 2, HEIGHT + 2 * LINE)
        y_label = _shortened(self.y.label, HEIGHT + 2 * LINE)
        yield text(y_label, -HEIGHT / 2, left + 18, transform="rotate(-90)")

    def _title(self) -> tuple[list[str], float]:
        """The title's lines, and the top of the picture."""
        lines = textwrap.wrap(self.title, TITLE_LETTERS, max_lines=3, placeholder="…")
        top = -LINE * (len(lines) + 1) - 14  # The spare line is for ticks along the top.
        return [
            text(line, WIDTH / 2, top + LINE * row + 2, font_weight="bold")
            for row, line in enumerate(lines, start=1)
        ], top

    def _key(self, left: float, y: float) -> tuple[list[str], float]:
        """The colour bar and the legend, flowing like words, and the bottom of the picture."""
        parts, x = [], left
        if self._colour_bar:
            parts.append(_moved(self._colour_bar, 0, y))
            y += 2 * LINE
        for label, symbol in self._legend.items():
            if label:
                words = _shortened(label, WIDTH)
                room = 40 + LETTER * len(words)
                if x > left and x + room > WIDTH + RIGHT_MARGIN:
                    x, y = left, y + LINE
                parts.append(_moved(symbol + text(words, 28, 5, "start"), x, y))
                x += room
        return parts, y + (16 if x > left else -10)


def _colour_bar(breaks: Sequence[float], label: str) -> str:
    step = 42
    start = WIDTH - step * len(SHADES)
    parts = [text(label, start - 8, 5, "end")]
    for i, shade in enumerate(SHADES):
        parts.append(element("rect", x=start + step * i, y=-7, width=step, height=14, fill=shade))
    parts += [text(f"{value:g}", start + step * i, 23) for i, value in enumerate(breaks, start=1)]
    return "".join(parts)


def _moved(markup: str, x: float, y: float) -> str:
    return element("g", markup, transform=f"translate({x:g} {y:g})")


def _shortened(words: str, room: float) -> str:
    most = int(room / LETTER)
    return words if len(words) <= most else words[: most - 1] + "…"
