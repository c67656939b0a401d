def _draws(seed):
    while True:
        seed = (1103515245 * seed + 12345) % 2**31
        yield seed / 2**31


def _order(n, seed):
    left, draws = list(range(n)), _draws(seed)
    return [left.pop(int(next(draws) * len(left))) for _ in range(n)]


def train_test(n, n_train, seed):
    test = tuple(_order(n, seed)[: n - n_train])
    return [tuple(i for i in range(n) if i not in test), test]


def k_fold(n, n_folds, seed):
    order = _order(n, seed)
    return tuple(tuple(order[f * n // n_folds : (f + 1) * n // n_folds]) for f in range(n_folds))


def leave_one_out(n):
    return k_fold(n, n, seed=7)
