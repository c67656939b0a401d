from . import knn
from .metrics import rmse
from .scaling import scaled


def predictions(learner, X, y, folds):
    y_hat = [None] * len(y)
    for fold in folds:
        train = [i for i in range(len(y)) if i not in fold]
        f_hat = learner([X[i] for i in train], [y[i] for i in train])
        for i in fold:
            y_hat[i] = f_hat(X[i])
    return y_hat


def cv_rmse(learner, X, y, folds):
    y_hat = predictions(learner, X, y, folds)
    return rmse(y, y_hat)


def rmse_by_k(X, y, ks, folds, *, scaler=None):
    learners = {k: lambda X, y, k=k: knn.fit(X, y, k) for k in ks}
    if scaler:
        learners = {k: scaled(learners[k], scaler) for k in ks}
    return {k: cv_rmse(learners[k], X, y, folds) for k in ks}


def best_k(curve):
    return min(curve, key=curve.get)
