"""`fast` gives the chapters' kNN answers, on data that is full of ties."""

from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction
from functools import partial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knn_from_scratch import cross_validation, distance, fast, knn, metrics, scaling, splitting
from knn_from_scratch.fast import held_out, index

COLUMN_KINDS = [
    st.integers(0, 1),
    st.integers(-3, 3),
    st.integers(0, 9).map(lambda tenths: tenths / 10),
    st.integers(0, 5).map(lambda seconds: 1.7e9 + seconds),
    st.integers(-500, 500).map(lambda hundredths: hundredths / 100),
    st.sampled_from([0] * 9 + [1]),
    st.sampled_from([0, 1, 2, 3, 4, 5, 1000]),
    st.sampled_from([0.3, 0.1 + 0.2]),
    st.just(7),
]
NUMBERS = st.sampled_from([0.1, 0.7, 3, 1e9 + 0.5]) | st.floats(-100, 100)
LABELS = st.sampled_from(["fig", "apple", "pear"])


def first_column_doubled(X):
    """A scaler that `fast` does not know, and that depends on its training rows."""
    widest = 1 + max(abs(row[0]) for row in X)
    return lambda x: [2 * x[0] / widest, *x[1:]]


SCALERS = st.sampled_from([None, scaling.min_max, scaling.standardize, first_column_doubled])


@pytest.fixture(autouse=True, scope="module")
def small_data_takes_every_path():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(index, "LEAF_SIZE", 1)
        patch.setattr(held_out, "FEW_FOLDS", 4)
        yield


@st.composite
def data_sets(draw, targets, most=24):
    row = st.tuples(*draw(st.lists(st.sampled_from(COLUMN_KINDS), min_size=1, max_size=4)))
    n = draw(st.integers(2, most))
    X = draw(st.lists(row, min_size=n, max_size=n))
    y = draw(st.lists(targets, min_size=n, max_size=n))
    return X, y, draw(st.lists(row, min_size=1, max_size=4))


@st.composite
def cv_problems(draw, targets):
    X, y, _ = draw(data_sets(targets))
    n = len(X)
    folds = splitting.k_fold(n, draw(st.just(n) | st.integers(2, n)), draw(st.integers(0, 9)))
    k = st.integers(1, 3) | st.integers(1, n)
    most = n - max(map(len, folds))
    return X, y, [min(k, most) for k in draw(st.lists(k, min_size=1, max_size=3))], folds


def behind(scaler, learner):
    return scaling.scaled(learner, scaler) if scaler else learner


@pytest.mark.parametrize(
    ("quick", "plain", "targets"),
    [
        (fast.fit_knn, knn.fit, NUMBERS),
        (fast.fit_classifier, knn.fit_classifier, LABELS),
        (fast.fit_probabilities, knn.fit_probabilities, LABELS),
    ],
)
@given(data=st.data(), scaler=SCALERS)
def test_predictions_are_equal_to_the_last_bit(quick, plain, targets, data, scaler):
    X, y, queries = data.draw(data_sets(targets, most=50))
    k = data.draw(st.integers(1, min(3, len(X))) | st.integers(1, len(X)))
    f_hat = behind(scaler, partial(plain, k=k))(X, y)
    answers = fast.fit_and_predict(partial(quick, k=k), X, y, queries, scaler=scaler)
    assert answers == [f_hat(x) for x in queries]


@settings(max_examples=3 * settings().max_examples)
@given(cv_problems(NUMBERS), SCALERS)
def test_the_rmse_curve_and_its_best_k_are_equal(problem, scaler):
    quick = fast.rmse_by_k(*problem, scaler=scaler)
    plain = cross_validation.rmse_by_k(*problem, scaler=scaler)
    assert list(quick) == list(plain)
    assert quick == pytest.approx(plain, rel=1e-13, abs=1e-150)
    assert cross_validation.best_k(quick) == cross_validation.best_k(plain)


@given(cv_problems(LABELS), SCALERS)
def test_out_of_sample_labels_and_error_rates_are_equal(problem, scaler):
    X, labels, ks, folds = problem
    curve = fast.error_rate_by_k(X, labels, ks, folds, scaler=scaler)
    for k in ks:
        learner = behind(scaler, partial(knn.fit_classifier, k=k))
        plain = cross_validation.predictions(learner, X, labels, folds)
        assert fast.cv_labels(X, labels, k, folds, scaler=scaler) == plain
        assert curve[k] == metrics.error_rate(labels, plain)


@given(st.lists(st.integers(0, 8), min_size=2, max_size=12), st.data())
def test_chains_of_near_ties_are_regrouped_for_each_k(steps, data):
    """Each distance is tied with the next two, but not with the third."""
    X = [[0.0]] + [[1 + step * 4e-10] for step in steps]
    y = data.draw(st.lists(NUMBERS, min_size=len(X), max_size=len(X)))
    problem = X, y, range(1, len(X)), splitting.leave_one_out(len(X))
    assert fast.rmse_by_k(*problem) == pytest.approx(
        cross_validation.rmse_by_k(*problem), rel=1e-13, abs=1e-150
    )


@pytest.mark.parametrize("scaler", [scaling.min_max, scaling.standardize])
@pytest.mark.parametrize("n_folds", [30, 60])
def test_small_folds_on_skewed_columns_use_their_own_scale(scaler, n_folds):
    random = Random(n_folds).random
    X = [[random() ** 6, 1 / (0.05 + random()), random()] for _ in range(60)]
    problem = X, [random() for _ in X], [1, 2, 5], splitting.k_fold(60, n_folds, seed=0)
    assert fast.rmse_by_k(*problem, scaler=scaler) == pytest.approx(
        cross_validation.rmse_by_k(*problem, scaler=scaler), rel=1e-13
    )


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
@pytest.mark.parametrize("n_folds", [3, 200])
def test_an_executor_changes_no_bit(pool, n_folds):
    random = Random(0).random
    X = [[round(random(), 1), random()] for _ in range(200)]
    y, labels = [random() for _ in X], [str(random() < 0.5) for _ in X]
    folds = splitting.k_fold(200, n_folds, seed=0)
    jobs = [
        partial(fast.rmse_by_k, X, y, range(1, 9), folds),
        partial(fast.error_rate_by_k, X, labels, range(1, 9), folds),
        partial(fast.cv_labels, X, labels, 4, folds),
        partial(fast.fit_and_predict, partial(fast.fit_knn, k=4), X[:50], y[:50], X),
    ]
    with pool(2) as executor:
        for job in jobs:
            alone = job(scaler=scaling.standardize)
            assert job(scaler=scaling.standardize, executor=executor) == alone


def test_progress_counts_the_folds():
    calls = []
    X, folds = [[1], [2], [3]], splitting.leave_one_out(3)
    fast.rmse_by_k(X, [1, 2, 3], [1], folds, progress=lambda *call: calls.append(call))
    assert calls == [(1, 3), (2, 3), (3, 3)]


def test_fractions_stay_exact():
    X = [[10**30 + Fraction(i, 3)] for i in (0, 1, 3, 7)]
    y = [Fraction(1, 3), Fraction(1, 7), Fraction(1), Fraction(2)]
    assert fast.fit_knn(X, y, 2)(X[0]) == Fraction(5, 21)
    assert fast.fit_classifier(X, list("abcd"), 1)(X[3]) == "d"
    assert fast.cv_labels(X, list("abcd"), 1, splitting.leave_one_out(4)) == list("babc")


def test_another_distance_is_obeyed():
    X, y = [[3, 3], [0, 5]], [1, 2]
    assert fast.fit_knn(X, y, 1)([0, 0]) == 1
    assert fast.fit_knn(X, y, 1, distance=distance.manhattan)([0, 0]) == 2


def test_a_thousand_0_1_columns_do_not_exhaust_the_stack():
    X = [[float(i == j) for j in range(1100)] for i in range(1100)]
    assert fast.fit_knn(X, range(1100), k=1)(X[1099]) == 1099
