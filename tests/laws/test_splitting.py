"""The laws of splitting. Which split a seed gives is up to the solution."""

import random
from itertools import combinations
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from .judging import about, about_each, expect, expect_refusal, indices, is_list, stretch
from .strategies import seeds

about_both_shuffles = about_each("train_test", "k_fold")
SIZES = [*range(2, 27), 49, 101]


def parts_of(answer):
    assert is_list(answer), "a list of lists of row indices"
    return [indices(part) for part in answer]


def groups(answer):
    """Who is with whom, whatever the order within each part."""
    return [sorted(part) for part in parts_of(answer)]


def halves(splitting, name, n, seed):
    return groups(getattr(splitting, name)(n, n // 2 if name == "train_test" else 2, seed))


def expect_a_partition(parts, n):
    rows = sorted(i for part in parts for i in part)
    assert rows == list(range(n)), f"each of the rows 0 to {n - 1} exactly once"


@about("train_test")
def test_train_and_test_divide_the_rows(splitting):
    """Each row is in train or in test, never in both, and train has n_train of them."""
    for n in SIZES:
        for n_train in range(1, n):
            parts = parts_of(splitting.train_test(n, n_train, n_train - 1))
            sizes = [len(part) for part in parts]
            assert sizes == [n_train, n - n_train], f"(train, test), of {n_train} and {n - n_train}"
            expect_a_partition(parts, n)


@about("k_fold")
def test_folds_partition_the_rows_evenly(splitting):
    """There are n_folds folds, each row is in exactly one, and sizes differ by at most one."""
    for n in SIZES:
        for n_folds in range(2, n + 1):
            folds = parts_of(splitting.k_fold(n, n_folds, n - n_folds))
            assert len(folds) == n_folds, f"{n_folds} folds"
            expect_a_partition(folds, n)
            sizes = [len(fold) for fold in folds]
            assert max(sizes) - min(sizes) <= 1, f"sizes that differ by at most one, not {sizes}"


@about("leave_one_out")
def test_each_row_is_a_fold(splitting):
    """Each row is held out once, alone."""
    for n in SIZES:
        due = [[i] for i in range(n)]
        assert sorted(parts_of(splitting.leave_one_out(n))) == due, f"{due}, in any order"


@about_both_shuffles
@given(seeds)
def test_the_same_seed_gives_the_same_split(splitting, name, seed):
    """The same seed gives the same split, whatever has been drawn in between."""
    first = halves(splitting, name, 40, seed)
    halves(splitting, name, 40, seed + 1)
    random.random()
    assert halves(splitting, name, 40, seed) == first, "the same split as the first time"


@about_both_shuffles
@given(seeds)
def test_rows_are_shuffled(splitting, name, seed):
    """The rows are shuffled first: they are neither cut into blocks nor dealt out in file order."""
    in_file_order = [list(range(20)), list(range(20, 40)), list(range(0, 40, 2))]
    parts = halves(splitting, name, 40, seed)
    assert not any(part in in_file_order for part in parts), "rows drawn at random"


@about_both_shuffles
def test_the_seed_decides_who_goes_together(splitting, name):
    """Any two rows are together for some seeds and apart for others, and seeds seldom agree."""
    for n in (7, 8):
        splits = [halves(splitting, name, n, seed) for seed in range(100)]
        for i, j in combinations(range(n), 2):
            together = {(i in first) == (j in first) for first, _ in splits}
            assert len(together) == 2, f"rows {i} and {j} together for some seeds, not for others"
    different = {str(sorted(halves(splitting, name, 12, seed))) for seed in range(100)}
    assert len(different) > 12, f"many splits from seeds 0 to 99, not just {len(different)}"


# Our own conventions


@stretch
@about("leave_one_out")
def test_rows_are_left_out_in_order(splitting):
    """Fold i holds row i."""
    expect(splitting.leave_one_out(3), [[0], [1], [2]])


@stretch
@about_both_shuffles
@given(st.integers(0, 10**30))
def test_the_global_generator_is_untouched(splitting, name, seed):
    """Splitting neither seeds nor draws from the generator that the rest of the program uses."""
    before = random.getstate()
    halves(splitting, name, 10, seed)
    assert random.getstate() == before, "a Random(seed) of the function's own"


@stretch
@about_both_shuffles
def test_a_seed_means_the_same_in_every_python(splitting, name):
    """Only Random(seed).random() is used: shuffle and sample may change between versions."""
    # All the methods that Python is free to change draw their bits from this one.
    with patch.object(random.Random, "getrandbits", wraps=random.getrandbits) as other_draws:
        halves(splitting, name, 10, 0)
    assert not other_draws.called, "a shuffle built on random() alone"


@stretch
@about_each("train_test", "k_fold", "leave_one_out")
def test_bad_input_is_refused(splitting, name):
    """Sizes are whole numbers that leave no part empty, and a seed is a whole number from 0."""
    bad_seeds = [(5, 2, -1), (5, 2, 0.5), (5, 2, None)]
    for arguments in {
        "train_test": [(5, 0, 0), (5, 5, 0), (4, 4, 0), (5, 0.8, 0), (1, 1, 0), *bad_seeds],
        "k_fold": [(5, 1, 0), (5, 6, 0), (5, 2.5, 0), (0, 2, 0), *bad_seeds],
        "leave_one_out": [(1,), (0,), (2.5,)],
    }[name]:
        expect_refusal(getattr(splitting, name), *arguments)
