"""An independent program agrees, on data without ties. Needs the `peers` extra."""

from functools import partial

import pytest

from knn_from_scratch import cross_validation, distance, fast, knn, metrics, ols, scaling, splitting

pytest.importorskip("sklearn", reason="install the peers extra to cross-check with scikit-learn")

import numpy as np
from sklearn import linear_model, model_selection, neighbors, pipeline, preprocessing
from sklearn import metrics as their_metrics

close_to = partial(pytest.approx, rel=1e-9)


@pytest.fixture(params=[1, 3, 6], ids="{} columns".format)
def data(request):
    """X, y and queries, with columns in very different units."""
    generator = np.random.default_rng(request.param)
    rows = generator.lognormal(size=(70, request.param)) * 5.0 ** np.arange(request.param)
    return rows[:60], np.sin(rows[:60, 0]) + generator.normal(size=60), rows[60:]


def splits(folds):
    n = sum(map(len, folds))
    return [(np.setdiff1d(range(n), fold), fold) for fold in folds]


@pytest.mark.parametrize("name", ["euclidean", "manhattan"])
@pytest.mark.parametrize("k", [1, 7, 60])
def test_neighbours_and_regression(data, k, name):
    X, y, queries = data
    theirs = neighbors.KNeighborsRegressor(k, metric=name).fit(X, y)
    measure = getattr(distance, name)
    nearest = [knn.nearest(X, x, k, distance=measure) for x in queries]
    assert nearest == theirs.kneighbors(queries, return_distance=False).tolist()
    for fit in knn.fit, fast.fit_knn:
        assert list(map(fit(X, y, k, distance=measure), queries)) == close_to(
            theirs.predict(queries)
        )


@pytest.mark.parametrize("k", [1, 4, 9])
def test_classification(data, k):
    X, y, queries = data
    labels = np.array(["low", "middle", "high"])[np.digitize(y, [0, 1])]
    theirs = neighbors.KNeighborsClassifier(k).fit(X, labels)
    assert list(map(knn.fit_classifier(X, labels, k), queries)) == theirs.predict(queries).tolist()
    for x, shares in zip(queries, theirs.predict_proba(queries), strict=True):
        expected = dict(zip(theirs.classes_, shares, strict=True))
        assert knn.fit_probabilities(X, labels, k)(x) == close_to(expected)


def test_scalers(data):
    X, _, queries = data
    by_range = preprocessing.MinMaxScaler().fit(X).transform(queries)
    assert np.array(list(map(scaling.min_max(X), queries))) == close_to(by_range)
    # Their sd divides by n.
    by_sd = preprocessing.StandardScaler().fit(X).transform(queries) * np.sqrt(59 / 60)
    assert np.array(list(map(scaling.standardize(X), queries))) == close_to(by_sd)


def test_the_line(data):
    X, y, _ = data
    theirs = linear_model.LinearRegression().fit(X, y)
    assert ols.coefficients(X, y) == close_to([theirs.intercept_, *theirs.coef_])
    for n_folds in 5, 60:
        folds = splitting.k_fold(60, n_folds, seed=0)
        expected = model_selection.cross_val_predict(theirs, X, y, cv=splits(folds))
        assert fast.cv_ols(X, y, folds) == close_to(expected)


def test_metrics(data):
    X, y, _ = data
    y_hat = X[:, 0]
    assert metrics.rmse(y, y_hat) == close_to(their_metrics.mean_squared_error(y, y_hat) ** 0.5)
    assert metrics.correlation(y, y_hat) == close_to(np.corrcoef(y, y_hat)[0, 1])


@pytest.mark.parametrize("n_folds", [7, 60])
@pytest.mark.parametrize(
    ("scaler", "their_scaler"),
    [
        (None, "passthrough"),
        (scaling.min_max, preprocessing.MinMaxScaler()),
        (scaling.standardize, preprocessing.StandardScaler()),
    ],
)
def test_cross_validation(data, scaler, their_scaler, n_folds):
    X, y, _ = data
    folds = splitting.k_fold(60, n_folds, seed=1)
    expected = {}
    for k in 1, 8:
        model = pipeline.make_pipeline(their_scaler, neighbors.KNeighborsRegressor(k))
        y_hat = model_selection.cross_val_predict(model, X, y, cv=splits(folds))
        expected[k] = their_metrics.mean_squared_error(y, y_hat) ** 0.5
    for rmse_by_k in cross_validation.rmse_by_k, fast.rmse_by_k:
        assert rmse_by_k(X, y, [1, 8], folds, scaler=scaler) == close_to(expected)
