"""The plotting module: round ticks, marks in the right place, and text that stays text."""

import math
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_from_scratch.figures import Axis, Plot, complexity_axis, cv_curve, error_plot, linear_axis
from knn_from_scratch.figures.axes import round_ticks
from knn_from_scratch.figures.plot import HEIGHT, SHADES, WIDTH

UNIT = Axis("unit", 0, 1, {0: "0", 1: "1"}, {})


def find(svg, name):
    return ElementTree.fromstring(svg).findall(f".//{{*}}{name}")


def words(svg):
    return [text.text for text in find(svg, "text")]


def vertices(polyline):
    return [tuple(map(float, pair.split(","))) for pair in polyline.get("points").split()]


def draw(curve, **changes):
    options = {"best_k": min(curve, key=curve.get), "title": "CV", "y_label": "RMSE"}
    return cv_curve(curve, **{**options, "baselines": {}, **changes})


@pytest.mark.parametrize(
    ("low", "high", "ticks"),
    [
        (0, 50, [0, 10, 20, 30, 40, 50]),
        (-1.1, 1.3, [-1, -0.5, 0, 0.5, 1]),
        (5.21, 5.33, [5.22, 5.24, 5.26, 5.28, 5.3, 5.32]),
        (1e-20, 4e-20, [1e-20, 1.5e-20, 2e-20, 2.5e-20, 3e-20, 3.5e-20, 4e-20]),
    ],
)
def test_ticks_are_round(low, high, ticks):
    assert round_ticks(low, high) == ticks


@given(st.lists(st.floats(-1e300, 1e300), min_size=1))
def test_an_axis_holds_its_values_and_has_a_few_distinct_ticks(values):
    axis = linear_axis("x", values)
    assert all(0 <= axis.share(value) <= 1 for value in [*values, *axis.ticks])
    assert 2 <= len(set(axis.ticks.values())) == len(axis.ticks) <= 8


def test_the_complexity_axis_is_log_of_one_over_k_with_k_along_the_top():
    axis = complexity_axis(range(1, 101))
    assert list(axis.ticks) == [-4, -3, -2, -1, 0]
    assert list(axis.top_ticks.values()) == ["1", "2", "5", "10", "20", "50", "100"]
    assert list(axis.top_ticks) == pytest.approx(
        [math.log(1 / int(k)) for k in axis.top_ticks.values()]
    )


@given(st.integers(1, 10**6), st.integers(1, 10**6) | st.integers(1, 100))
def test_any_range_of_k_has_a_k_to_read_and_none_that_collide(one, other):
    axis = complexity_axis([one, other])
    marks = sorted((WIDTH * axis.share(at), len(k)) for at, k in axis.top_ticks.items())
    assert marks
    for (x, digits), (next_x, next_digits) in pairwise(marks):
        assert next_x - x > 8.4 * (digits + next_digits) / 2


def test_ticks_in_the_millions_read_as_prices_do():
    ticks = linear_axis("price", [5e5, 1.2e6]).ticks
    assert list(ticks.values()) == ["600,000", "800,000", "1,000,000", "1,200,000"]


def test_y_points_up_and_x_points_right():
    plot = Plot("", UNIT, UNIT)
    plot.line([(0, 0), (0.25, 1)])
    assert vertices(find(plot.svg(""), "polyline")[0]) == [(0, HEIGHT), (WIDTH / 4, 0)]


def test_a_cell_takes_the_shade_of_its_class():
    plot = Plot("", UNIT, UNIT)
    plot.cells({(0.25, 0.5): 0, (0.75, 0.5): 2.5}, (0.5, 1), [1, 2, 3, 4, 5], "value")
    drawn = {path.get("fill"): path.get("d") for path in find(plot.svg(""), "path")}
    assert [shade for shade in SHADES if drawn[shade]] == [SHADES[0], SHADES[2]]
    assert drawn[SHADES[0]] == f"M0 0H{WIDTH // 2}V{HEIGHT}H0z"


def test_the_cv_curve_dips_at_the_best_k_with_small_k_on_the_right():
    svg = draw({1: 6.0, 10: 4.0, 100: 5.0}, baselines={"the line": 5.0})
    curve, level = map(vertices, find(svg, "polyline"))
    (x_1, y_1), (x_10, y_10), (x_100, y_100) = curve
    assert x_1 - x_10 == pytest.approx(x_10 - x_100, abs=0.2) and x_1 > x_10
    assert y_1 < y_100 < y_10
    assert level == [(0, y_100), (WIDTH, y_100)]
    assert {"best: 4 at k = 10", "the line: 5", "RMSE", "complexity, log(1/k)"} <= set(words(svg))


def test_a_far_baseline_is_named_but_does_not_flatten_the_curve():
    svg = draw({1: 2.0, 2: 1.0}, baselines={"the line": 1e6})
    (_, top), (_, bottom) = vertices(find(svg, "polyline")[0])
    assert bottom - top > 0.9 * HEIGHT
    assert "the line: 1,000,000 (off the scale)" in words(svg)


@pytest.mark.parametrize("curve", [{1: 0.0}, {7: 3.0}, {1: 0.0, 2: 0.0}, {1: 1e300, 2: 1e299}])
def test_a_flat_or_huge_curve_stays_in_the_frame(curve):
    for x, y in vertices(find(draw(curve), "polyline")[0]):
        assert 0 < x < WIDTH and 0 < y < HEIGHT


@pytest.mark.parametrize("name", ["<script>x</script>", 'a & "b"', "]]><!--", "größe {0} $x"])
def test_column_names_stay_text(name):
    svg = draw({1: 2.0, 2: 1.0}, title=name, y_label=name, baselines={name: 3.0})
    assert words(svg).count(name) == 2 and f"{name}: 3" in words(svg)
    assert not find(svg, "script")


def test_characters_that_xml_forbids_are_replaced():
    assert "a\ufffd\ufffdb" in words(draw({1: 1.0}, y_label="a\x00\udc80b"))


def test_long_names_are_cut_to_fit_and_kept_whole_for_screen_readers():
    name = "price" * 100
    svg = draw({1: 1.0}, title=name, y_label=name, baselines={name: 2.0})
    assert max(map(len, words(svg))) < 50
    assert find(svg, "title")[0].text == name


def test_in_true_shape_a_unit_is_as_long_across_as_up():
    plot = Plot("", linear_axis("x", [0, 40]), linear_axis("y", [0, 10]), true_shape=True)
    (left, bottom), (right, top) = plot.pixel(0, 0), plot.pixel(10, 10)
    assert right - left == pytest.approx(bottom - top, abs=0.2)
    assert 0 < left < plot.pixel(40, 0)[0] < WIDTH


def test_an_error_plot_names_each_curves_least():
    svg = error_plot("", "", {"a": {1: 2.0, 5: 1.0}, "b": {1: 3.0, 5: 4.0}}).svg("")
    assert {"a: 1.00 at k = 5", "b: 3.00 at k = 1"} <= set(words(svg))
