"""Our figures against those of an independent calculation under the same rules, and theory."""

from functools import partial

import pytest

from knn_from_scratch import knn, metrics, scaling
from knn_from_scratch.lecture import replay
from knn_from_scratch.lecture.data import Data, boston, california, slides_split
from knn_from_scratch.lecture.experiments import LSTATS, NOISE_SD
from knn_from_scratch.lecture.neighbours import Neighbours

EXACT = {
    "Boston lstat: in-sample best k": ("2", "matches"),
    "Boston lstat: hold-out best k": ("34", "within spread"),
    "lstat + dis, k = 30: cor(y, kNN)": (".8393", "matches"),
    "lstat + dis, k = 30: cor(y, OLS)": (".7498", "matches"),
    "lstat + dis, k = 30: cor(kNN, OLS)": (".9090", "matches"),
    "lstat + dis: best k": ("8", "matches"),
    "lstat + dis, k = 8: cor(y, kNN)": (".8786", "matches"),
    "lstat + dis, k = 8: cor(y, OLS)": (".7498", "matches"),
    "lstat + dis, k = 8: cor(kNN, OLS)": (".8740", "matches"),
    "4 x's, k = 5: cor(y, kNN)": (".9381", "differs"),
    "4 x's, k = 5: cor(y, OLS)": (".8241", "matches"),
    "4 x's, k = 5: cor(kNN, OLS)": (".8930", "differs"),
    "California LL, k = 5: test RMSE": (".2507524", "within tie-breaks"),
    "California LLI, k = 6: test RMSE": (".2628371", "within tie-breaks"),
    "California A, k = 9: test RMSE": (".2897788", "matches"),
    "California: cor(y, LL)": (".8985350", "within tie-breaks"),
    "California: cor(y, LLI)": (".8877857", "within tie-breaks"),
    "California: cor(y, A)": (".8615422", "matches"),
}
ON_OTHER_FOLDS = {
    "lstat: least CV RMSE": (5.23, "matches"),
    "lstat + dis: least CV RMSE": (5.04, "matches"),
    "4 x's: least CV RMSE": (3.90, "matches"),
    "4 x's, min-max: least CV RMSE": (3.75, "differs"),
    "13 x's: least CV RMSE": (4.17, "matches"),
}


@pytest.mark.parametrize("name", EXACT)
def test_figures_that_owe_nothing_to_chance_agree_to_the_last_digit(claims, name):
    figure, verdict = EXACT[name]
    assert round(claims[name]["ours"], len(figure[1:])) == float(figure)
    assert claims[name]["verdict"] == verdict


@pytest.mark.parametrize("name", ON_OTHER_FOLDS)
def test_cv_figures_agree_but_for_the_luck_of_the_folds(claims, name):
    figure, verdict = ON_OTHER_FOLDS[name]
    assert claims[name]["ours"] == pytest.approx(figure, abs=0.03)
    assert claims[name]["verdict"] == verdict


def test_only_three_claims_differ_and_each_has_its_reason(claims):
    notes = [claim["note"] for claim in claims.values() if claim["verdict"] == "differs"]
    scale, first, second = notes
    assert "standardizes" in scale
    assert first.endswith("k = 8 gives 0.9301") and second.endswith("k = 8 gives 0.9056")


def test_the_best_ks_and_the_counts_of_ties(command):
    found = {finding["name"]: finding["ours"] for finding in command.json["findings"]}
    assert found["LOOCV: best k, and its RMSE"] == [39, pytest.approx(5.2176, abs=5e-5)]
    assert found["4 x's: best k, and its RMSE"][0] == 5
    assert found["4 x's, min-max: best k, and its RMSE"][0] == 2
    ties = [found[f"{xs}: test rows with a tie"] for xs in ("LL", "LLI", "A")]
    assert ties == [[5124], [6], [0]]


def test_the_range_of_tie_breaks(claims):
    assert claims["California LLI, k = 6: test RMSE"]["note"].endswith("0.2628317 to 0.2628428")


def test_every_row_is_used_once():
    for data, name, sizes in (
        (boston(), "boston", [400, 106]),
        (california(), "california", [10_000, 10_640]),
    ):
        train, test = slides_split(data, name)
        assert [len(train.y), len(test.y)] == sizes
        assert sorted(train.X + test.X) == sorted(data.X)


@pytest.mark.parametrize("k", [2, 34, 200])
def test_the_error_curves_are_the_chapters(run, k):
    train, test = slides_split(boston(), "boston")
    f_hat = knn.fit(*train, k)
    for errors, (X, y) in (run.train_errors, train), (run.test_errors, test):
        assert errors.knn[k] == pytest.approx(metrics.rmse(y, [f_hat(x) for x in X]), rel=1e-12)


def test_the_drawn_fits_are_the_chapters(run):
    f_hat = knn.fit(*boston(), 10)
    assert run.lstat_fits.knn[10] == pytest.approx([f_hat([lstat]) for lstat in LSTATS])


def test_queries_never_move_the_scale():
    train = Data([[0, 0], [1, 10], [2, 5], [3, 40]], [1, 2, 4, 8])
    queries = [[0.2, 9], [1e6, 0]]
    f_hat = scaling.scaled(partial(knn.fit, k=1), scaling.standardize)(*train)
    assert Neighbours(train, queries, [1]).predictions() == {1: [f_hat(x) for x in queries]}


def test_tie_breaks_are_the_means_of_whole_rows():
    train = Data([[0], [1], [1], [-1], [5]], [3, 0, 6, 30, 99])
    assert Neighbours(train, [[0]], [3]).tie_breaks(3) == [[3, 11, 13]]


@pytest.mark.parametrize("k", [1, 2, 3])
def test_in_the_simulation_a_small_k_has_no_bias_and_the_noise_over_k_for_variance(run, k):
    bias_squared, variance = run.simulation[k]
    assert bias_squared < 0.002
    assert variance == pytest.approx(NOISE_SD**2 / k, rel=0.2)


def test_in_the_simulation_half_the_rows_give_the_mean_of_sin_over_half_a_turn(run):
    bias_squared, _ = run.simulation[15]
    assert bias_squared**0.5 == pytest.approx(1 - 2 / 3.1416, abs=0.07)


def test_one_core_gives_the_same_results_and_reports_each_step(run, monkeypatch):
    one_job = {("california_cv", "LL"): replay.LONG_JOBS["california_cv", "LL"]}
    stand_ins = {("california_test", "none"): dict, ("repeated_cv", "none"): dict}
    monkeypatch.setattr(replay, "LONG_JOBS", one_job | stand_ins)
    steps = []
    alone = replay.replay(progress=lambda *step: steps.append(step))
    assert alone.california_cv["LL"] == run.california_cv["LL"]
    assert alone.simulation == run.simulation
    assert steps == [(done, 4) for done in range(5)]
