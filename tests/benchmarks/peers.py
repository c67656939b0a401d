"""Choosing k with scikit-learn. As a command: peers.py CSV FOLDS_JSON MOST_K N_JOBS."""

import json
import sys
from pathlib import Path

import numpy as np
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsRegressor, NearestNeighbors
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def splits(folds):
    rows = np.arange(sum(map(len, folds)))
    return [(np.delete(rows, fold), np.array(fold)) for fold in folds]


def model(k=5):
    return make_pipeline(StandardScaler(), KNeighborsRegressor(k))


def grid_search(X, y, most_k, folds, n_jobs=1):
    """The pooled RMSE for k = 1..most_k, in the usual way."""
    search = GridSearchCV(
        model(),
        {"kneighborsregressor__n_neighbors": range(1, most_k + 1)},
        scoring="neg_mean_squared_error",
        cv=splits(folds),
        n_jobs=n_jobs,
        refit=False,
    ).fit(X, y)
    sums = [-len(fold) * search.cv_results_[f"split{f}_test_score"] for f, fold in enumerate(folds)]
    return np.sqrt(sum(sums) / len(y))


def vectorised_search(X, y, most_k, folds):
    """The same curve from one search for each fold, and cumulative sums."""
    squares = np.zeros(most_k)
    for train, test in splits(folds):
        scaler = StandardScaler().fit(X[train])
        index = NearestNeighbors(n_neighbors=most_k).fit(scaler.transform(X[train]))
        nearest = index.kneighbors(scaler.transform(X[test]), return_distance=False)
        y_hat = y[train][nearest].cumsum(axis=1) / np.arange(1, most_k + 1)
        squares += ((y_hat - y[test, None]) ** 2).sum(axis=0)
    return np.sqrt(squares / len(y))


def rmse_sharing_ties(X, y, k, folds):
    """Brute force, with tied rows sharing their places: what our curve must equal."""
    squares = 0
    for train, test in splits(folds):
        Z = StandardScaler().fit(X[train]).transform(X)
        Z_train, y_train = Z[train], y[train]
        for i in test:
            d = np.linalg.norm(Z_train - Z[i], axis=1)
            d_k = np.partition(d, k - 1)[k - 1]
            on_edge = np.abs(d - d_k) <= 1e-9 * np.maximum(d, d_k)
            inside = (d < d_k) & ~on_edge
            y_hat = (y_train[inside].sum() + (k - inside.sum()) * y_train[on_edge].mean()) / k
            squares += (y[i] - y_hat) ** 2
    return np.sqrt(squares / len(y))


if __name__ == "__main__":
    csv_path, folds_path, most_k, n_jobs = sys.argv[1:]
    table = np.loadtxt(csv_path, delimiter=",", skiprows=1)
    held_out = json.loads(Path(folds_path).read_text())
    curve = grid_search(table[:, :-1], table[:, -1], int(most_k), held_out, int(n_jobs))
    print(json.dumps(curve.tolist()))
