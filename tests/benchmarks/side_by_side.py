"""Us and scikit-learn on the same files and folds: python tests/benchmarks/side_by_side.py [WORD].

WORD keeps the workloads whose name has it. The exit status is 1 if the answers disagree.
"""

import csv
import json
import math
import os
import sys
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from measure import (
    ENVIRONMENT,
    OURS,
    ROOT,
    UNSET,
    best_of,
    heading,
    output_of,
    row,
    seconds_and_megabytes,
)

if any(name in os.environ for name in UNSET) or os.environ.get("PYTHONPATH") != str(ROOT):
    os.execve(sys.executable, [sys.executable, *sys.argv], ENVIRONMENT)

import numpy as np
import peers
from threadpoolctl import threadpool_limits

from knn_from_scratch import fast, scaling, splitting, tables

BOSTON = ["lstat", "dis", "nox", "rm", "ptratio"]
LOCATION = ["longitude", "latitude"]


def workloads():
    """Name, X, y, number of folds, largest k."""
    for p in range(1, 6):
        yield f"Boston, {p}", *tables.load("boston", "medv", BOSTON[:p]), 10, 100
    train = [int(i) for i in (ROOT / "data" / "california_train_rows.txt").read_text().split()]
    for name, features in [
        ("location", LOCATION),
        ("with income", [*LOCATION, "median_income"]),
        ("all 8", None),
        ("median_age", ["median_age"]),
    ]:
        X, y = tables.load("california", "median_value", features)
        yield f"California, {name}", [X[i] for i in train], [math.log(y[i]) for i in train], 5, 30
    gauss = Random(0).gauss
    for p in 13, 50:
        X = [[gauss(0, 1) for _ in range(p)] for _ in range(3000)]
        yield f"Normal, {p}", X, [x[0] * x[1] + gauss(0, 1) for x in X], 5, 30


def whole_commands(name, X, y, n_folds, most_k):
    with TemporaryDirectory() as folder:
        data, folds = Path(folder, "data.csv"), Path(folder, "folds.json")
        with data.open("w", newline="") as file:
            header = [f"x{j}" for j in range(len(X[0]))]
            rows = ([*x, y_i] for x, y_i in zip(X, y, strict=True))
            csv.writer(file).writerows([[*header, "y"], *rows])
        held_out = splitting.k_fold(len(y), n_folds, seed=0)
        folds.write_text(json.dumps(held_out))
        ours = [*OURS, "cv", data, "--target=y", f"--k=1:{most_k}", f"--folds={n_folds}", "--json"]
        peer = [sys.executable, peers.__file__, data, folds, most_k]
        our_time, report = best_of(7, partial(output_of, ours))
        (peer_time, printed), n_jobs = min(
            (best_of(2, partial(output_of, [*peer, n_jobs])), n_jobs) for n_jobs in (1, -1)
        )
        memory = [seconds_and_megabytes(command)[1] for command in (ours, [*peer, n_jobs])]

    curve = np.array(json.loads(report)["rmse"])
    for k in 1, 7, most_k:
        due = peers.rmse_sharing_ties(np.array(X), np.array(y), k, held_out)
        if not math.isclose(curve[k - 1], due, rel_tol=1e-9):
            sys.exit(f"{name}: at k = {k} our RMSE is {curve[k - 1]}, and NumPy's is {due}")
    gap = float(np.abs(json.loads(printed) / curve - 1).max())
    row(name, our_time, peer_time, n_jobs, f"{peer_time / our_time:.1f}x", *memory, f"{gap:.1%}")


def in_process(name, X, y, n_folds, most_k):
    folds = splitting.k_fold(len(y), n_folds, seed=0)
    problem = X, y, range(1, most_k + 1), folds
    ours, _ = best_of(7, partial(fast.rmse_by_k, *problem, scaler=scaling.standardize))
    times = []
    for search in peers.grid_search, peers.vectorised_search:
        seconds, _ = best_of(3, partial(search, np.array(X), np.array(y), most_k, folds))
        times += [seconds, f"{seconds / ours:.3g}x"]
    row(name, ours, *times)


def single_fit(name, X, y, *_):
    cut = len(y) * 4 // 5
    problem = X[:cut], y[:cut], X[cut:]
    learner = partial(fast.fit_knn, k=10)
    ours, _ = best_of(
        5, partial(fast.fit_and_predict, learner, *problem, scaler=scaling.standardize)
    )
    X_train, y_train, queries = map(np.array, problem)
    theirs, _ = best_of(5, lambda: peers.model(10).fit(X_train, y_train).predict(queries))
    row(name, ours, theirs, f"{theirs / ours:.2g}x")


def main(word=""):
    chosen = [workload for workload in workloads() if word in workload[0]]
    columns = "Work", "Ours, s", "GridSearchCV, s"
    heading("Whole command", *columns, "n_jobs", "Ratio", "Our MB", "Its MB", "Gap from ties")
    for workload in chosen:
        whole_commands(*workload)
    with threadpool_limits(1):
        heading("In process, on one core", *columns, "Ratio", "Vectorised, s", "Ratio")
        for workload in chosen:
            in_process(*workload)
        heading("One fit and predict, k = 10", "Work", "Ours, s", "scikit-learn, s", "Ratio")
        for workload in chosen:
            single_fit(*workload)


if __name__ == "__main__":
    main(*sys.argv[1:])
