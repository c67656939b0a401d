def _columns(X):
    return [[row[j] for row in X] for j in range(len(X[0]))]


def min_max(X):
    lows = [min(column) for column in _columns(X)]
    highs = [max(column) for column in _columns(X)]

    def rescale(x):
        spans = [(highs[j] - lows[j]) or 1 for j in range(len(x))]
        return [(x[j] - lows[j]) / spans[j] for j in range(len(x))]

    return rescale


def standardize(X):
    means, sds = [], []
    for column in _columns(X):
        mean = sum(column) / len(column)
        variance = sum(v * v for v in column) / len(column) - mean**2
        means.append(mean)
        sds.append(variance**0.5 or 1)
    return lambda x: [(x[j] - means[j]) / sds[j] for j in range(len(x))]


def scaled(learner, scaler):
    def learn(X, y):
        rescale = scaler(X)
        f_hat = learner([rescale(row) for row in X], y)
        return lambda x: f_hat(rescale(x))

    return learn
