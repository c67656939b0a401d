from .distance import euclidean


def nearest(X, x, k, *, distance=euclidean):
    order = sorted(range(len(X)), key=lambda i: distance(X[i], x))
    return order[:k]


def fit(X, y, k, *, distance=euclidean):
    def f_hat(x):
        near = [y[i] for i in nearest(X, x, k, distance=distance)]
        return sum(near) / k

    return f_hat


def fit_probabilities(X, labels, k, *, distance=euclidean):
    def f_hat(x):
        votes = [labels[i] for i in nearest(X, x, k, distance=distance)]
        return {label: votes.count(label) / k for label in votes}

    return f_hat


def fit_classifier(X, labels, k, *, distance=euclidean):
    def f_hat(x):
        shares = fit_probabilities(X, labels, k, distance=distance)(x)
        return max(shares, key=shares.get)

    return f_hat
