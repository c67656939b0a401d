from statistics import mean, stdev


def _by_column(X, describe):
    lines = [describe(column) for column in zip(*X, strict=True)]
    return lambda x: tuple(
        (v - start) / step if step > 1e-12 else 0.5
        for v, (start, step) in zip(x, lines, strict=True)
    )


def min_max(X):
    return _by_column(X, lambda column: (min(column), max(column) - min(column)))


def standardize(X):
    return _by_column(X, lambda column: (mean(column), stdev(column)))


def scaled(learner, scaler):
    return lambda X, y: lambda x: learner(tuple(map(scaler(X), X)), tuple(y))(scaler(X)(x))
