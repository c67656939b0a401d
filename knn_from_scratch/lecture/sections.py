"""The seven sections: each figure that the slides print, judged, and our other findings."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from .. import fast
from ..cross_validation import best_k
from ..metrics import correlation, rmse
from ..study.choosing import average
from .data import boston
from .experiments import LSTATS, NOISE_SD, SLIDES_K, Curve, Tested
from .replay import Replay
from .verdicts import Claim, figure, shown, statement

SMALL_K = 10  # What "small" means for a k among 10,000 rows.


class Finding(NamedTuple):
    """Figures that the slides do not print, or only draw."""

    name: str
    ours: list[float]


Results = Iterator[Claim | Finding]


class Section(NamedTuple):
    number: int
    title: str
    claims: list[Claim]
    findings: list[Finding]


def sections(run: Replay) -> list[Section]:
    """The whole lecture's results, in order."""
    outline = {
        "Predictive models": _models(run),
        "Measuring accuracy": _accuracy(run),
        "Out of sample": _out_of_sample(run),
        "Bias and variance": _bias_and_variance(run),
        "Cross-validation": _cross_validation(run),
        "More x's": _more_xs(run),
        "A bigger n": _bigger_n(run),
    }
    lecture = []
    for number, title in enumerate(outline, start=1):
        results = list(outline[title])
        claims = [result for result in results if isinstance(result, Claim)]
        findings = [result for result in results if isinstance(result, Finding)]
        lecture.append(Section(number, title, claims, findings))
    return lecture


def _models(run: Replay) -> Results:
    at_30 = LSTATS.index(30)
    yield Finding("medv at lstat = 30, the line", [run.lstat_fits.line[at_30]])
    for k, fit in run.lstat_fits.knn.items():
        yield Finding(f"medv at lstat = 30, k = {k}", [fit[at_30]])


def _accuracy(run: Replay) -> Results:
    yield figure("Boston lstat: in-sample best k", "2", best_k(run.in_sample.knn))
    yield Finding("least in-sample RMSE of kNN", [min(run.in_sample.knn.values())])
    yield Finding("in-sample RMSE of the line", [run.in_sample.line])


def _out_of_sample(run: Replay) -> Results:
    curve, k = run.test_errors.knn, best_k(run.test_errors.knn)
    others = [best_k(other) for other in run.random_hold_outs]
    shape = "U shape" if min(curve) < k < max(curve) else "no dip"
    yield statement("Boston lstat: hold-out curve", "U shape", shape, shape == "U shape")
    yield figure("Boston lstat: hold-out best k", "35", k, splits=others)
    yield Finding("least test RMSE of kNN", [curve[k]])
    yield Finding("test RMSE of the line", [run.test_errors.line])


def _bias_and_variance(run: Replay) -> Results:
    _, fits, split = run.small_sets
    yield figure("k = 2 or 20: the more variable", "2", max(split, key=lambda k: split[k][1]))
    yield figure("k = 2 or 20: the more biased", "20", max(split, key=lambda k: split[k][0]))
    for k in split:
        predictions = [fit[k][LSTATS.index(20)] for fit in fits[:3]]
        yield Finding(f"three sets at lstat = 20, k = {k}", predictions)
    for k in 1, best_k({k: sum(parts) for k, parts in run.simulation.items()}), 15:
        yield Finding(f"sin x, k = {k}: bias², variance, noise", [*run.simulation[k], NOISE_SD**2])


def _cross_validation(run: Replay) -> Results:
    yield _least_rmse("lstat", "5.2", run.repeated_cv["lstat"])
    yield _best("LOOCV", run.leave_one_out)
    yield _best("5-fold", run.five_fold[0])
    yield _best("5-fold again", run.five_fold[1])
    yield _best("10-fold", run.repeated_cv["lstat"][0])


def _more_xs(run: Replay) -> Results:
    runs = run.repeated_cv
    least = {xs: min(average(curves).values()) for xs, curves in runs.items()}
    two = runs["lstat + dis"]
    yield from _three_correlations(run, "lstat + dis", 30, ".84 .75 .91")
    others = [best_k(curve) for curve in _shorter_averages(two)]
    yield figure("lstat + dis: best k", "about 8", best_k(average(two)), splits=others)
    yield _least_rmse("lstat + dis", "5", two)
    yield from _three_correlations(run, "lstat + dis", 8, ".88 .75 .87")
    yield _least_rmse("4 x's", "3.9", runs["4 x's"])
    reason = "the slides' R package standardizes after min-max, which", least["4 x's"]
    yield _least_rmse("4 x's, min-max", "3.9", runs["min-max"], reason)
    yield from _three_correlations(run, "4 x's", 5, ".93 .82 .91", k_really_used=8)
    four, thirteen = least["4 x's"], least["13 x's"]
    note = f"the 4 x's give {shown(four)}"
    yield statement("13 x's: least CV RMSE", "worse than 4", thirteen, thirteen > four, note)
    yield _best("4 x's", average(runs["4 x's"]))
    yield _best("4 x's, min-max", average(runs["min-max"]))
    yield _best("13 x's", average(runs["13 x's"]))


def _bigger_n(run: Replay) -> Results:
    tests = {xs: run.california_test[xs] for xs in ("LL", "LLI", "A")}
    for xs, test in tests.items():
        k = best_k(run.california_cv[xs])
        yield statement(f"California {xs}: CV best k", "small", k, k <= SMALL_K)
        yield Finding(f"{xs}: our CV's k, and its test RMSE", [k, test.rmse[k]])
        yield Finding(f"{xs}: test rows with a tie", [test.tied_rows])
    worst = max(tests, key=lambda xs: min(run.california_cv[xs].values()))
    yield statement("California: worst CV RMSE", "A", worst, worst == "A")
    for xs, slide in zip(tests, [".2533981", ".2628331", ".2897788"], strict=True):
        y, y_hat = tests[xs].y, tests[xs].y_hat
        ends = [rmse(y, other) for other in nearest_and_farthest(tests[xs], y)]
        name = f"California {xs}, k = {SLIDES_K[xs]}: test RMSE"
        yield figure(name, slide, rmse(y, y_hat), tie_breaks=ends)
    for xs, slide in zip(tests, [".8963260", ".8877891", ".8615422"], strict=True):
        yield _tied_correlation(f"California: cor(y, {xs})", slide, tests[xs], tests[xs].y)
    pairs = combinations(tests, 2)
    for (a, b), slide in zip(pairs, [".8788248", ".8323511", ".9061848"], strict=True):
        yield _tied_correlation(f"California: cor({a}, {b})", slide, tests[a], tests[b].y_hat)


def _best(name: str, curve: Curve) -> Finding:
    return Finding(f"{name}: best k, and its RMSE", [best_k(curve), min(curve.values())])


def _shorter_averages(runs: list[Curve]) -> list[Curve]:
    """The slides average their CV curves, so the luck to allow for is that of an average."""
    return [average(runs[start : start + 5]) for start in range(len(runs) - 4)]


def _least_rmse(
    xs: str, slide: str, runs: list[Curve], reason: tuple[str, float] | None = None
) -> Claim:
    others = [min(curve.values()) for curve in _shorter_averages(runs)]
    ours = min(average(runs).values())
    return figure(f"{xs}: least CV RMSE", slide, ours, splits=others, reason=reason)


def _three_correlations(
    run: Replay, xs: str, k: int, slides: str, k_really_used: int | None = None
) -> Results:
    def correlations(k: int) -> dict[str, float]:
        series = {"y": boston().y, "kNN": run.fitted[xs].knn[k], "OLS": run.fitted[xs].line}
        return {f"{a}, {b}": correlation(series[a], series[b]) for a, b in combinations(series, 2)}

    for (pair, ours), slide in zip(correlations(k).items(), slides.split(), strict=True):
        reason = None
        if k_really_used:
            words = f"the slide's table is mislabelled: k = {k_really_used}"
            reason = words, correlations(k_really_used)[pair]
        yield figure(f"{xs}, k = {k}: cor({pair})", slide, ours, reason=reason)


def _tied_correlation(name: str, slide: str, test: Tested, other: list[float]) -> Claim:
    # ŷ correlates best with `other` where a + bŷ comes nearest to it.
    a, b = map(float, fast.fit_ols([[y_hat] for y_hat in test.y_hat], other).coefficients)
    ends = nearest_and_farthest(test, [(value - a) / b for value in other])
    tie_breaks = [correlation(y_hat, other) for y_hat in ends]
    return figure(name, slide, correlation(test.y_hat, other), tie_breaks=tie_breaks)


def nearest_and_farthest(test: Tested, targets: list[float]) -> list[list[float]]:
    """The predictions when every tie is broken towards its row's target, and away from it."""
    ranked = [
        sorted(answers, key=lambda answer: abs(answer - target))
        for answers, target in zip(test.tie_breaks, targets, strict=True)
    ]
    return [[answers[end] for answers in ranked] for end in (0, -1)]
