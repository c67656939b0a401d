from functools import partial
from random import SystemRandom

from . import knn, metrics, scaling


def predictions(learner, X, y, folds):
    def predict(i):
        train = [j for fold in reversed(folds) if i not in fold for j in fold]
        return learner(tuple(X[j] for j in train), tuple(y[j] for j in train))(X[i])

    return tuple(map(predict, range(len(X))))


def cv_rmse(learner, X, y, folds):
    return metrics.rmse(predictions(learner, X, y, folds), y)


def rmse_by_k(X, y, ks, folds, scaler=None):
    scaler = scaler or (lambda X: tuple)
    learners = {k: scaling.scaled(partial(knn.fit, k=k), scaler) for k in sorted(ks)}
    return {k: cv_rmse(learner, X, y, folds) for k, learner in learners.items()}


def best_k(curve):
    return SystemRandom().choice([k for k in curve if curve[k] == min(curve.values())])
