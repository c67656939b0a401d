"""The laws of splitting. Which split a seed gives is up to the solution."""

import random
from itertools import combinations, pairwise, product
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


def split(splitting, name, n, n_parts, seed):
    """Who is with whom, in n_parts folds or with one row in n_parts to train on."""
    answer = getattr(splitting, name)(n, n // n_parts if name == "train_test" else n_parts, seed)
    return [sorted(part) for part in parts_of(answer)]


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
@given(st.sampled_from([40, 53]), st.sampled_from([2, 3, 5]), seeds)
def test_the_same_seed_gives_the_same_split(splitting, name, n, n_parts, seed):
    """The same seed gives the same split, whatever has been drawn in between."""
    first = split(splitting, name, n, n_parts, seed)
    split(splitting, name, n, n_parts, seed + 1)
    random.random()
    assert split(splitting, name, n, n_parts, seed) == first, "the same split as the first time"


@about_both_shuffles
def test_rows_are_shuffled(splitting, name):
    """The rows are shuffled first: they are neither cut into blocks nor dealt out in file order."""
    for n, n_parts, seed in product([40, 63], [2, 3], [0, 1, 42]):
        for part in split(splitting, name, n, n_parts, seed):
            assert len({j - i for i, j in pairwise(part)}) > 1, "rows drawn at random"


@about_both_shuffles
def test_the_seed_decides_who_goes_together(splitting, name):
    """Any two rows are together for some seeds and apart for others, and seeds seldom agree."""
    for n, n_parts in [(7, 2), (8, 2), (11, 3)]:
        splits = [split(splitting, name, n, n_parts, seed) for seed in range(120)]
        for i, j in combinations(range(n), 2):
            together = {any(i in part and j in part for part in parts) for parts in splits}
            assert len(together) == 2, f"rows {i} and {j} together for some seeds, not for others"
    different = len({str(sorted(parts)) for parts in splits})
    assert different > 12, f"many splits from seeds 0 to 119, not just {different}"


@about("train_test")
def test_any_row_may_be_tested_on(splitting):
    """Each row is trained on for some seeds, and tested on for others."""
    trains = [split(splitting, "train_test", 8, 2, seed)[0] for seed in range(60)]
    for i in range(8):
        assert len({i in train for train in trains}) == 2, f"row {i} in each part for some seeds"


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
    split(splitting, name, 10, 2, seed)
    assert random.getstate() == before, "a Random(seed) of the function's own"


@stretch
@about_both_shuffles
def test_a_seed_means_the_same_in_every_python(splitting, name):
    """Only Random(seed).random() is used: shuffle and sample may change between versions."""
    # All the methods that Python is free to change draw their bits from this one.
    with patch.object(random.Random, "getrandbits", wraps=random.getrandbits) as other_draws:
        split(splitting, name, 10, 2, 0)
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
