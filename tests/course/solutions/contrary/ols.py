from operator import mul


def _determinant(M):
    if not M:
        return 1
    minors = [[row[:j] + row[j + 1 :] for row in M[1:]] for j in range(len(M))]
    return sum((-1) ** j * M[0][j] * _determinant(minor) for j, minor in enumerate(minors))


def coefficients(X, y):
    columns = [(1.0,) * len(y), *zip(*X, strict=True)]
    gram = [[sum(map(mul, u, v)) for v in columns] for u in columns]
    target = [sum(map(mul, u, y)) for u in columns]
    whole = _determinant(gram)
    if abs(whole) < 1e-12:
        raise ValueError("the columns are dependent")
    return tuple(
        _determinant([*gram[:j], target, *gram[j + 1 :]]) / whole for j in range(len(gram))
    )


def fit(X, y):
    b = coefficients(X, y)
    return lambda x: sum(map(mul, b, (1, *x)))
