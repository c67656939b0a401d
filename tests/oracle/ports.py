"""Ports in plain floats that share no code with the package: right ones, and ones with a bug."""

import math
import struct
from collections import Counter
from operator import mul
from random import Random

from knn_from_scratch.oracle.protocol import KEYS


def operations(port):
    return {op: getattr(port, op) for op in KEYS}


def mean(values):
    return sum(values) / len(values)


def single(value):
    """Rounded to 32 bits."""
    if isinstance(value, list):
        return [single(part) for part in value]
    return struct.unpack("f", struct.pack("f", value))[0]


class Plain:
    """Brute force with no input checks. Ties go to the first rows, and the sd has n - 1."""

    def euclidean(self, a, b):
        return math.sqrt(self.square(a, b))

    def square(self, a, b):
        return math.dist(a, b) ** 2

    def rmse(self, y, y_hat):
        return self.euclidean(y, y_hat) / math.sqrt(len(y))

    def sd(self, column):
        centre = mean(column)
        return math.sqrt(sum((v - centre) ** 2 for v in column) / (len(column) - 1))

    def rescaled(self, value, centre, spread):
        return (value - centre) / spread if spread else 0

    def rescale(self, X, queries, centre, spread):
        scales = [(centre(column), spread(column)) for column in zip(*X, strict=True)]
        return [[self.rescaled(v, *s) for v, s in zip(x, scales, strict=True)] for x in queries]

    def min_max(self, X, queries):
        return self.rescale(X, queries, min, lambda column: max(column) - min(column))

    def standardize(self, X, queries):
        return self.rescale(X, queries, mean, self.sd)

    def tie_order(self, n):
        return range(n)

    def ranked(self, X, x, k):
        return sorted(self.tie_order(len(X)), key=lambda i: self.square(X[i], x))[:k]

    def nearest(self, X, k, queries):
        return [self.ranked(X, x, k) for x in queries]

    def votes(self, X, x, k):
        return dict.fromkeys(self.ranked(X, x, k), 1)

    def average(self, votes, y):
        return sum(vote * y[i] for i, vote in votes.items()) / sum(votes.values())

    def knn(self, X, y, k, queries):
        return [self.average(self.votes(X, x, k), y) for x in queries]

    def winner(self, tally):
        return max(tally, key=tally.get)

    def knn_classify(self, X, y, k, queries):
        tallies = [Counter() for _ in queries]
        for tally, x in zip(tallies, queries, strict=True):
            for i, vote in self.votes(X, x, k).items():
                tally[y[i]] += vote
        return [self.winner(tally) for tally in tallies]

    ridge = 0

    def ols(self, X, y):
        columns = [[1.0] * len(X), *zip(*X, strict=True)]
        rows = [[sum(map(mul, u, v)) for v in [*columns, y]] for u in columns]
        for j in range(len(rows)):
            rows[j][j] += self.ridge
        for j in range(len(rows)):
            pivot = [value / rows[j][j] for value in rows[j]]
            rows = [[u - row[j] * v for u, v in zip(row, pivot, strict=True)] for row in rows]
            rows[j] = pivot
        return [row[-1] for row in rows]

    def k_fold(self, n, n_folds, seed):
        rows = Random(seed).sample(range(n), n)
        return [rows[fold::n_folds] for fold in range(n_folds)]

    def scaled(self, scale, X, rows):
        scalers = {"min-max": self.min_max, "standardize": self.standardize}
        return scalers[scale](X, rows) if scale in scalers else rows

    def training_rows(self, X, fold):
        return sorted(set(range(len(X))) - set(fold))

    def fold_errors(self, X, y, k, folds, scale):
        for fold in folds:
            train = self.training_rows(X, fold)
            rows = self.scaled(scale, [X[i] for i in train], X)
            y_hat = self.knn(
                [rows[i] for i in train], [y[i] for i in train], k, [rows[i] for i in fold]
            )
            yield [(y[i] - y_hat_i) ** 2 for i, y_hat_i in zip(fold, y_hat, strict=True)]

    def cv_rmse(self, X, y, k, folds, scale):
        return math.sqrt(sum(map(sum, self.fold_errors(X, y, k, folds, scale))) / len(y))


class Shortcuts(Plain):
    """‖a‖² + ‖b‖² - 2a·b, one-pass variance with n, the last rows, and x - mean if constant."""

    def square(self, a, b):
        aa = bb = ab = 0.0
        for u, v in zip(a, b, strict=True):
            aa, bb, ab = aa + u * u, bb + v * v, ab + u * v
        return max(aa + bb - 2 * ab, 0)

    def sd(self, column):
        return math.sqrt(mean([v * v for v in column]) - mean(column) ** 2)

    def rescaled(self, value, centre, spread):
        return (value - centre) / (spread or 1)

    def tie_order(self, n):
        return reversed(range(n))

    def winner(self, tally):
        return max(reversed(tally), key=tally.get)


class Capricious(Plain):
    """Every tie, in distances or in votes, goes at random. A constant column is blown up."""

    luck = Random(1)

    def tie_order(self, n):
        return self.luck.sample(range(n), n)

    def winner(self, tally):
        return max(tally, key=lambda label: (tally[label], self.luck.random()))

    def rescaled(self, value, centre, spread):
        return (value - centre) / (spread or 1e-12)


class Sharing(Plain):
    """Ties share, but only where the floats are equal. A constant column becomes a half."""

    def tied(self, a, b):
        return a == b

    def candidates(self, X, x, k):
        return range(len(X))

    def votes(self, X, x, k):
        d = {i: self.square(X[i], x) for i in self.candidates(X, x, k)}
        d_k = sorted(d.values())[k - 1]
        edge = [i for i in d if self.tied(d[i], d_k)]
        inside = [i for i in d if d[i] < d_k and not self.tied(d[i], d_k)]
        return dict.fromkeys(inside, 1) | dict.fromkeys(edge, (k - len(inside)) / len(edge))

    def rescaled(self, value, centre, spread):
        return (value - centre) / spread if spread else 0.5


class SharingShortcuts(Sharing, Shortcuts):
    """Rounding splits many ties before they are shared."""


class SharingLoosely(Sharing):
    def tied(self, a, b):
        return math.isclose(math.sqrt(a), math.sqrt(b), rel_tol=1e-9, abs_tol=1e-12)


RIGHT_PORTS = [Plain, Shortcuts, Capricious, Sharing, SharingShortcuts, SharingLoosely]

plain = Plain()
SEARCHES = ("nearest", "knn", "knn_classify")
BUGS = {}


def bug(*ops, of=Plain):
    """Plant a function, named `method__what_is_wrong`, in a right port. Each op must show it."""

    def plant(function):
        method, name = function.__name__.split("__")
        BUGS[name] = (type(name, (of,), {method: function}), ops)

    return plant


def among(rows, X, x, k):
    """The k nearest of these rows, made up with others if they are too few."""
    rows = set(rows)
    chosen = sorted(range(len(X)), key=lambda i: (i not in rows, math.dist(X[i], x)))[:k]
    return sorted(chosen, key=lambda i: math.dist(X[i], x))


def tree_search(X, x, k, worth_crossing):
    best = []

    def visit(rows, depth):
        if len(rows) <= 16:
            best[:] = sorted(best + [(math.dist(X[i], x), i) for i in rows])[:k]
            return
        axis, middle = depth % len(x), len(rows) // 2
        rows = sorted(rows, key=lambda i: X[i][axis])
        gap = x[axis] - X[rows[middle]][axis]
        near, far = (rows[:middle], rows[middle:])[:: 1 if gap < 0 else -1]
        visit(near, depth + 1)
        if len(best) < k or worth_crossing(abs(gap), best[-1][0]):
            visit(far, depth + 1)

    visit(range(len(X)), 0)
    return [i for _, i in best]


@bug(*SEARCHES)
def ranked__prunes_a_gap_against_a_squared_distance(self, X, x, k):
    return tree_search(X, x, k, lambda gap, worst: gap < worst**2)


@bug(*SEARCHES)
def ranked__prunes_a_squared_gap_against_a_distance(self, X, x, k):
    return tree_search(X, x, k, lambda gap, worst: gap**2 < worst)


@bug("nearest", "knn")
def ranked__approximate_search(self, X, x, k):
    return tree_search(X, x, k, lambda gap, worst: gap * 1.2 < worst)


@bug("nearest", "knn")
def ranked__samples_large_tables(self, X, x, k):
    return among((i for i in range(len(X)) if len(X) < 2000 or i % 20), X, x, k)


@bug(*SEARCHES, "cv_rmse")
def ranked__drops_the_last_partial_block(self, X, x, k):
    return among(range(len(X) // 256 * 256 or len(X)), X, x, k)


@bug("nearest", "knn")
def ranked__skips_a_row_between_blocks(self, X, x, k):
    return among((i for i in range(len(X)) if i != 1024), X, x, k)


@bug(*SEARCHES)
def ranked__skips_rows_at_distance_zero(self, X, x, k):
    return among((i for i in range(len(X)) if X[i] != x), X, x, k)


@bug(*SEARCHES)
def ranked__collapses_duplicates(self, X, x, k):
    return among({tuple(row): i for i, row in enumerate(X)}.values(), X, x, k)


@bug(*SEARCHES, "cv_rmse")
def ranked__one_neighbour_too_many(self, X, x, k):
    return plain.ranked(X, x, k + 1)


@bug("nearest", "knn")
def ranked__buffer_of_1024_neighbours(self, X, x, k):
    return plain.ranked(X, x, min(k, 1024))


@bug(*SEARCHES)
def ranked__indices_in_a_byte(self, X, x, k):
    return [i % 256 for i in plain.ranked(X, x, k)]


@bug("nearest")
def ranked__unsorted_neighbours(self, X, x, k):
    return sorted(plain.ranked(X, x, k))


@bug(*SEARCHES)
def square__a_large_number_for_infinity(self, a, b):
    return min(plain.square(a, b), 1e18)


@bug(*SEARCHES, "euclidean", "rmse", "cv_rmse")
def square__drops_the_columns_after_the_last_eight(self, a, b):
    whole = len(a) // 8 * 8 or len(a)
    return plain.square(a[:whole], b[:whole])


@bug(*SEARCHES, "euclidean", "rmse")
def square__in_single_precision(self, a, b):
    return single(plain.square(single(a), single(b)))


@bug(*SEARCHES, "euclidean", "rmse")
def square__in_32_bit_integers(self, a, b):
    if all(type(v) is int for v in a + b):
        return round(plain.square(a, b)) % 2**32
    return plain.square(a, b)


@bug("knn", "knn_classify", "cv_rmse", of=Sharing)
def votes__takes_all_tied_rows(self, X, x, k):
    return dict.fromkeys(Sharing.votes(self, X, x, k), 1)


@bug("knn", "cv_rmse")
def votes__halfway_between_two_tie_breaks(self, X, x, k):
    return Counter(plain.ranked(X, x, k) + among_last(X, x, k))


def among_last(X, x, k):
    return [len(X) - 1 - i for i in plain.ranked(X[::-1], x, k)]


@bug("knn", of=Sharing)
def candidates__shares_among_too_few(self, X, x, k):
    return plain.ranked(X, x, k + 4)


@bug("knn", of=Sharing)
def candidates__counts_255_copies_at_most(self, X, x, k):
    seen = Counter()
    return [i for i, row in enumerate(map(tuple, X)) if seen.update([row]) or seen[row] < 256]


@bug("knn", of=Sharing)
def tied__too_wide_a_tie(self, a, b):
    return math.isclose(a, b, rel_tol=1e-5)


@bug("knn", "knn_classify", "cv_rmse")
def votes__weighted_by_distance(self, X, x, k):
    return {i: 1 / (math.dist(X[i], x) + 1e-9) for i in plain.ranked(X, x, k)}


@bug("knn")
def average__integer_division(self, votes, y):
    total = sum(y[i] for i in votes)
    return total // len(votes) if type(total) is int else total / len(votes)


@bug("knn")
def knn__drops_the_last_batch_of_queries(self, X, y, k, queries):
    return (plain.knn(X, y, k, queries[:1024]) + [0] * len(queries))[: len(queries)]


@bug("knn")
def knn__cache_keyed_on_shape(self, X, y, k, queries):
    if getattr(self, "shape", None) != (len(X), len(X[0])):
        self.shape, self.X = (len(X), len(X[0])), X
    return plain.knn(self.X, y, k, queries)


@bug("knn")
def knn__cache_keyed_on_the_ends(self, X, y, k, queries):
    return plain.knn(vars(self).setdefault(str([len(X), X[0], X[-1]]), X), y, k, queries)


@bug("knn")
def knn__cache_that_forgets_y(self, X, y, k, queries):
    return plain.knn(X, vars(self).setdefault(str(X), y), k, queries)


@bug("knn")
def knn__keeps_the_last_model_while_x_is_the_same(self, X, y, k, queries):
    if getattr(self, "X", None) != X:
        self.X, self.y = X, y
    return plain.knn(X, self.y, k, queries)


@bug("min_max", "standardize")
def rescale__drops_the_rows_after_the_last_block(self, X, *rest):
    return plain.rescale(X[: len(X) // 512 * 512 or None], *rest)


@bug("cv_rmse")
def cv_rmse__cache_that_forgets_the_folds(self, X, y, k, folds, scale):
    return vars(self).setdefault(str([X, y, k, scale]), plain.cv_rmse(X, y, k, folds, scale))


@bug("knn_classify")
def winner__votes_in_a_byte(self, tally):
    return max(tally, key=lambda label: tally[label] % 256)


@bug("knn_classify")
def winner__votes_in_a_signed_byte(self, tally):
    return max(tally, key=lambda label: (tally[label] + 128) % 256)


@bug("knn_classify")
def winner__mangles_text(self, tally):
    return plain.winner(tally).encode().decode("latin-1")


@bug("knn_classify")
def winner__wants_a_majority(self, tally):
    best = plain.winner(tally)
    return best if 2 * tally[best] >= tally.total() else next(iter(tally))


@bug("min_max", "cv_rmse")
def min_max__clips(self, X, queries):
    return [[min(max(z, 0), 1) for z in row] for row in plain.min_max(X, queries)]


@bug("min_max")
def min_max__maximum_starts_at_zero(self, X, queries):
    return self.rescale(X, queries, min, lambda column: max(0, *column) - min(column))


@bug("min_max", "standardize", "cv_rmse")
def rescaled__divides_by_zero(self, value, centre, spread):
    return (value - centre) / spread


@bug("min_max", "standardize")
def rescaled__adds_an_epsilon(self, value, centre, spread):
    return (value - centre) / (spread + 1e-8)


@bug("standardize")
def sd__n_on_large_tables_only(self, column):
    return plain.sd(column) * (math.sqrt(1 - 1 / len(column)) if len(column) > 500 else 1)


@bug("cv_rmse")
def scaled__leaks(self, scale, X, rows):
    return plain.scaled(scale, rows, rows)


@bug("cv_rmse")
def training_rows__leaves_out_twins(self, X, fold):
    kept = [i for i, row in enumerate(X) if row not in [X[j] for j in fold]]
    return kept or plain.training_rows(X, fold)


@bug("cv_rmse")
def cv_rmse__mean_of_fold_rmses(self, *request):
    return mean([math.sqrt(mean(errors)) for errors in self.fold_errors(*request)])


@bug("cv_rmse")
def cv_rmse__mean_of_fold_mses(self, *request):
    return math.sqrt(mean([mean(errors) for errors in self.fold_errors(*request)]))


@bug("ols")
def ols__hidden_ridge(self, X, y):
    self.ridge = 1e-8
    return Plain.ols(self, X, y)


@bug("ols")
def ols__intercept_last(self, X, y):
    intercept, *slopes = plain.ols(X, y)
    return [*slopes, intercept]


@bug("ols")
def ols__single_precision_data(self, X, y):
    return plain.ols(single(X), single(y))


@bug("k_fold")
def k_fold__drops_the_remainder(self, n, n_folds, seed):
    return plain.k_fold(n - n % n_folds, n_folds, seed)


@bug("k_fold")
def k_fold__last_fold_takes_the_remainder(self, n, n_folds, seed):
    *others, last = plain.k_fold(n - n % n_folds, n_folds, seed)
    return [*others, [*last, *range(n - n % n_folds, n)]]


@bug("k_fold")
def k_fold__cuts_in_floats(self, n, n_folds, seed):
    return [[*range(int(f * (n / n_folds)), int((f + 1) * (n / n_folds)))] for f in range(n_folds)]


@bug("cv_rmse")
def cv_rmse__leaks_only_in_a_large_leave_one_out(self, X, y, k, folds, scale):
    if len(folds) > 50:
        X, scale = plain.scaled(scale, X, X), "none"
    return plain.cv_rmse(X, y, k, folds, scale)


@bug("cv_rmse")
def cv_rmse__caps_k(self, X, y, k, folds, scale):
    return plain.cv_rmse(X, y, min(k, 64), folds, scale)


@bug("min_max", "standardize")
def rescaled__takes_a_small_spread_for_none(self, value, centre, spread):
    return plain.rescaled(value, centre, spread if spread > 1e-3 else 0)


@bug("ols")
def ols__zeroes_small_coefficients(self, X, y):
    return [b if abs(b) > 1e-6 else 0 for b in plain.ols(X, y)]


@bug("knn")
def average__skips_a_y_of_zero(self, votes, y):
    return plain.average({i: vote for i, vote in votes.items() if y[i]} or votes, y)
