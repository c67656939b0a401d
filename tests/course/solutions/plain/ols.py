def _eliminate(A, r):
    size = len(A)
    for j in range(size):
        for i in range(j + 1, size):
            factor = A[i][j] / A[j][j]
            A[i] = [A[i][c] - factor * A[j][c] for c in range(size)]
            r[i] -= factor * r[j]
    b = [0] * size
    for j in reversed(range(size)):
        b[j] = (r[j] - sum(A[j][c] * b[c] for c in range(j + 1, size))) / A[j][j]
    return b


def coefficients(X, y):
    D = [[1, *row] for row in X]
    size = len(D[0])
    A = [[sum(row[i] * row[j] for row in D) for j in range(size)] for i in range(size)]
    r = [sum(D[i][j] * y[i] for i in range(len(D))) for j in range(size)]
    return _eliminate(A, r)


def fit(X, y):
    b = coefficients(X, y)
    return lambda x: b[0] + sum(b[j + 1] * x[j] for j in range(len(x)))
