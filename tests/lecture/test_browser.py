"""The page in headless Chromium."""

import shutil
from contextlib import contextmanager

import pytest

from knn_from_scratch import knn
from knn_from_scratch.lecture.data import boston, slides_split

playwright = pytest.importorskip("playwright.sync_api", reason="needs the `browser` extra")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs chromium on PATH")

STAY_OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# Labels that run off their plot, into each other, or are too small to read.
BAD_LABELS = """() => [...document.querySelectorAll("figure > svg")].flatMap((svg) => {
  const frame = svg.getBoundingClientRect();
  const labels = [...svg.querySelectorAll("text")].map((t) => [t, t.getBoundingClientRect()]);
  const fontSize = (text) => parseFloat(getComputedStyle(text).fontSize) * svg.getScreenCTM().a;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  return labels.filter(([text, box]) =>
    box.left < frame.left || box.right > frame.right || box.top < frame.top ||
    box.bottom > frame.bottom || fontSize(text) < 10 ||
    labels.some(([other, otherBox]) => other !== text && overlap(box, otherBox))
  ).map(([text]) => `${svg.firstElementChild.textContent}: ${text.textContent}`);
})"""


@pytest.fixture(scope="module")
def visit(command):
    """Open the page. On leaving, require that it complained of nothing and fetched nothing."""

    @contextmanager
    def opened(width=1280, **options):
        complaints, requests = [], []
        with browser.new_context(viewport={"width": width, "height": 900}, **options) as context:
            page = context.new_page()
            page.on("console", lambda message: complaints.append(message.text))
            page.on("pageerror", complaints.append)
            page.on("request", lambda request: requests.append(request.url))
            page.goto(command.page.as_uri())
            yield page
        assert complaints == [] and requests == [command.page.as_uri()]

    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=STAY_OFFLINE)
        yield opened
        browser.close()


def on_show(page, slider):
    """The one frame that shows in each of a slider's two plots."""
    frames = page.locator(f"[data-slider={slider}]:visible")
    assert frames.count() == 2
    return [frame.inner_html() for frame in frames.all()]


@pytest.mark.parametrize("slider", ["k", "set"])
def test_an_arrow_key_moves_both_plots_and_the_sentence(visit, slider):
    with visit() as page:
        sentence = page.locator(f"output[for={slider}]")
        before = [*on_show(page, slider), sentence.inner_text()]
        page.locator(f"#{slider}").press("ArrowRight")
        after = [*on_show(page, slider), sentence.inner_text()]
        assert all(old != new for old, new in zip(before, after, strict=True))
        page.locator(f"#{slider}").press("ArrowLeft")
        assert [*on_show(page, slider), sentence.inner_text()] == before


def test_the_mouse_moves_the_slider_and_the_markers_land_on_the_curves(visit, run):
    with visit() as page:
        slider = page.locator("#k")
        slider.click(position={"x": slider.bounding_box()["width"] - 2, "y": 15})
        inside, outside = run.train_errors.knn[2], run.test_errors.knn[2]
        sentence = f"k = 2: RMSE {inside:.2f} in sample, {outside:.2f} out of sample"
        assert slider.get_attribute("aria-valuetext") == sentence
        frame = page.locator("[data-slider=k]:visible").last
        curves = frame.locator("xpath=../*[name()='polyline']").all()
        at_k_2 = {curve.get_attribute("points").split()[0] for curve in curves}
        markers = {marker.get_attribute("transform") for marker in frame.locator("g").all()}
        assert markers == {f"translate({point.replace(',', ' ')})" for point in at_k_2}


@pytest.mark.parametrize(("key", "k"), [("Home", 200), ("End", 2)])
@pytest.mark.parametrize("lstat", [10, 30])
def test_pointing_picks_out_the_rows_that_the_chapter_gives_a_vote(visit, key, k, lstat):
    train, _ = slides_split(boston(), "boston")
    due = sorted(knn.votes([abs(x - lstat) for x in sorted(train.column())], k))
    with visit() as page:
        page.locator("#k").press(key)
        plot = page.locator("figure > svg", has=page.locator("#rows"))
        plot.locator("text[text-anchor=middle]", has_text=str(lstat)).hover()  # That tick.
        rows, picked = (
            page.locator(f"#{group} circle").evaluate_all("dots => dots.map(dot => dot.outerHTML)")
            for group in ("rows", "neighbours")
        )
        assert picked == [rows[i] for i in due]
        answer = page.locator("#answer").inner_text()
        assert f"lstat = {lstat}," in answer and f"{knn.fit(*train, k)([lstat]):.1f}" in answer


@pytest.mark.parametrize("width", [360, 800, 1280, 1920])
def test_nothing_overflows_and_no_label_is_clipped_overlapped_or_tiny(visit, width):
    with visit(width) as page:
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate(BAD_LABELS) == []


def test_without_script_each_plot_shows_one_frame_and_no_dead_control(visit):
    with visit(java_script_enabled=False) as page:
        assert all(on_show(page, "k") + on_show(page, "set"))
        assert page.locator("output[for=k]").inner_text().startswith("k = 34:")
        assert page.locator("input:visible").count() == 0
