"""The page as a document: whole, self-contained, and true to the source and the JSON."""

import html
import inspect
import re
from xml.etree import ElementTree

import pytest

from docs.figures.remake import drawings
from knn_from_scratch import (
    bias_variance,
    cross_validation,
    distance,
    knn,
    metrics,
    ols,
    scaling,
    splitting,
)
from knn_from_scratch.lecture.page import still_plots


@pytest.fixture
def page(command):
    return command.page.read_text(encoding="utf-8")


def without_tags(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


def test_it_is_one_small_file_with_nothing_left_to_fill_or_fetch(command, page):
    assert list(command.page.parent.iterdir()) == [command.page]
    assert command.page.stat().st_size < 3_000_000
    assert "{{" not in page
    assert not re.search(r'src=|href="(?!#|data:)|url\(|@import', page)


def test_its_links_lead_somewhere(page):
    links = re.findall('href="#(.*?)"', page)
    assert len(links) == 8 and set(links) <= set(re.findall(' id="(.*?)"', page))


def test_every_plot_is_shown_with_a_text_alternative_and_a_caption(run, page):
    figures = re.findall("<figure>(.*?)<figcaption>(.*?)</figcaption>", page, flags=re.DOTALL)
    titles = []
    for svg, caption in figures:
        picture = ElementTree.fromstring(svg)
        assert len(picture.findtext("{*}desc")) > 20 and len(caption) > 20
        titles.append(picture.findtext("{*}title"))
    assert len(set(titles)) == len(titles) >= 20
    assert {plot.title for plot in still_plots(run).values()} <= set(titles)


@pytest.mark.parametrize(
    "function",
    [
        distance.euclidean,
        knn.fit,
        scaling.standardize,
        ols.fit,
        metrics.rmse,
        splitting.train_test,
        bias_variance.decompose,
        cross_validation.predictions,
    ],
)
def test_each_chapter_is_quoted_from_its_source(page, function):
    quoted = map(without_tags, re.findall("<pre.*?</pre>", page, flags=re.DOTALL))
    assert inspect.getsource(function) in quoted


def test_the_table_holds_the_claims_of_the_json(page, claims):
    rows = re.findall("<td>(.*?)</td>" * 5, page)
    assert [html.unescape(name) for name, *_ in rows] == list(claims)
    for (_, _, ours, verdict, _), claim in zip(rows, claims.values(), strict=True):
        assert verdict == claim["verdict"]
        assert ours == claim["ours"] or float(ours) == pytest.approx(claim["ours"], abs=5e-5)


def test_the_readmes_figures_are_current(run):
    for path, svg in drawings(run).items():
        assert path.read_text(encoding="utf-8") == svg, "run: python -m docs.figures.remake"
