def mse(y, y_hat):
    return sum((y[i] - y_hat[i]) ** 2 for i in range(len(y))) / len(y)


def rmse(y, y_hat):
    return mse(y, y_hat) ** 0.5


def correlation(y, y_hat):
    def cov(u, v):
        n = len(u)
        return sum(u[i] * v[i] for i in range(n)) / n - sum(u) * sum(v) / n**2

    return cov(y, y_hat) / (cov(y, y) * cov(y_hat, y_hat)) ** 0.5


def error_rate(y, y_hat):
    wrong = sum(y[i] != y_hat[i] for i in range(len(y)))
    return wrong / len(y)
