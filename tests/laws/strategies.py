"""The inputs that the laws are tried on.

Values lie on a coarse grid, so ties, duplicate rows and constant columns are common. The grid's
steps are powers of two, which floats hold exactly: a tie is then a tie however it is computed.
"""

from fractions import Fraction
from random import Random

from hypothesis import strategies as st

steps = st.integers(-5, 5)
values = st.sampled_from([n * sign for n in (*range(10), 0.5, 2.25, 7.75, 40) for sign in (1, -1)])
factors = st.sampled_from([2, 0.5, 10, 0.001, 1000])
labels = st.sampled_from(["cat", "dog", "ant"])
seeds = st.integers(0, 2**31 - 1)
fractions = st.builds(Fraction, st.integers(-9, 9), st.sampled_from([1, 3, 7]))

# A column holds (step + offset) × unit. Only the stretch laws go far enough out to cost digits.
GRIDS = [(0, 1), (0, 1.0), (0, 0.25), (0, 8.0), (1000, 1.0), (-20, 0.25)]
FAR_GRIDS = [(0, 1.0), (10**9, 1.0), (-(10**12), 0.25), (0, 2.0**-70), (0, 2.0**70)]


def counts(least, most):
    """Unlike st.integers, this does not spend half of its examples on the least."""
    return st.sampled_from(range(least, most + 1))


@st.composite
def tables(draw, min_rows=1, max_rows=7, grids=GRIDS):
    """Rows of one to three columns."""
    n, p = draw(counts(min_rows, max_rows)), draw(counts(1, 3))
    columns = [draw(st.sampled_from(grids)) for _ in range(p)]
    return [[(draw(steps) + offset) * unit for offset, unit in columns] for _ in range(n)]


def rows(n, grids=GRIDS):
    """Exactly n rows."""
    return tables(n, n, grids)


def one_each(X, elements=values):
    """A value for each row."""
    return st.lists(elements, min_size=len(X), max_size=len(X))


@st.composite
def paired(draw, elements=values, min_size=1):
    """(y, y_hat), of one length."""
    y = draw(st.lists(elements, min_size=min_size, max_size=7))
    return y, draw(one_each(y, elements))


@st.composite
def problems(draw, targets=values, grids=GRIDS):
    """(X, y, k, x): a training set, a number of neighbours and a query."""
    x, *X = draw(tables(2, 8, grids))
    return X, draw(one_each(X, targets)), draw(counts(1, len(X))), x


@st.composite
def folded(draw, max_rows=7, grids=GRIDS):
    """(X, y, folds), with folds of any sizes in any order."""
    X = draw(tables(2, max_rows, grids))
    order = draw(st.permutations(range(len(X))))
    cuts = sorted(draw(st.sets(counts(1, len(X) - 1), min_size=1)))
    folds = [order[start:end] for start, end in zip([0, *cuts], [*cuts, len(X)], strict=True)]
    return X, draw(one_each(X)), folds


def measurements(n, p, seed=0):
    """A table as real data comes: bigger than the others, with untidy decimals and no ties."""
    generator = Random(seed)
    return [[round(30 * generator.random() - 10, 7) for _ in range(p)] for _ in range(n)]
