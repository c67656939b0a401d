import random


def _shuffled(n, seed):
    rows = list(range(n))
    random.seed(seed)
    random.shuffle(rows)
    return rows


def train_test(n, n_train, seed):
    rows = _shuffled(n, seed)
    return rows[:n_train], rows[n_train:]


def k_fold(n, n_folds, seed):
    rows = _shuffled(n, seed)
    return [rows[f::n_folds] for f in range(n_folds)]


def leave_one_out(n):
    return [[i] for i in range(n)]
