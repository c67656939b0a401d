"""The laws of kNN. A tie may be broken in any way, or shared: see ties.py."""

from collections.abc import Mapping
from fractions import Fraction
from random import Random
from statistics import fmean

from hypothesis import given
from hypothesis import strategies as st

from . import toys
from .judging import (
    INFINITY,
    NAN,
    about,
    about_each,
    expect,
    expect_exactly,
    expect_one_of,
    expect_refusal,
    expect_unchanged,
    indices,
    number,
    same,
    stretch,
    thoroughly,
)
from .strategies import FAR_GRIDS, labels, measurements, one_each, problems, values
from .ties import fair_picks, farness, right_means, right_shares

about_the_models = about_each("fit", "fit_probabilities", "fit_classifier")
about_all = about_each("nearest", "fit", "fit_probabilities", "fit_classifier")


@st.composite
def untied_problems(draw, targets=values):
    """Problems with no tie at the k-th place, and so with one right answer."""
    X, y, k, x = draw(problems(targets))
    while len(fair_picks(X, x, k)) > 1:
        k += 1
    return X, y, k, x


def spiral(n, p):
    """(X, x, ranks): row i is placed ranks[i] + 1 away from x, in a direction of its own."""
    x, *directions = measurements(n + 1, p)
    ranks = Random(0).sample(range(n), n)
    X = []
    for rank, direction in zip(ranks, directions, strict=True):
        stride = (rank + 1) / farness(direction, [0] * p) ** 0.5
        X.append([round(x_j + stride * d_j, 3) for x_j, d_j in zip(x, direction, strict=True)])
    return X, x, ranks


def crossroads():
    """Problems (X, y, k, x) in which nearly every k falls in the middle of a tie."""
    X = [[1, 0], [0, 2], [0, 0], [-1, 0], [2, 0], [0, 1], [1, 0], [0, -2]]
    y = [8, 2, 1, 2, 32, 32, 8, 1]
    return [(X, y, k, x) for k in range(1, len(X) + 1) for x in ([0, 0], [1, 1], [0.5, 0])]


tied_problems = st.sampled_from(crossroads())


def shares_of(answer, y):
    """Labels with no votes may be listed or not."""
    assert isinstance(answer, Mapping), "a dict of label to share"
    return dict.fromkeys(y, 0) | dict(answer)


def winners(shares):
    return [label for label in shares if same(shares[label], max(shares.values()))]


def expect_a_right_answer(name, answer, y, picks):
    """Judge a model's answer, given the fair picks of neighbours."""
    if name == "fit":
        expect_one_of(answer, right_means(y, picks))
    elif name == "fit_probabilities":
        expect_one_of(shares_of(answer, y), right_shares(y, picks))
    else:
        expect_one_of(answer, [c for shares in right_shares(y, picks) for c in winners(shares)])


def expect_the_nearest(answer, X, x, k, far):
    d = [far(x_i, x) for x_i in X]
    ranked = [i for _, i in sorted(zip(d, range(len(X)), strict=True))]
    found = indices(answer)
    due = f"{ranked[:k]}" + (", or others as near" if len(set(d)) < len(d) else "")
    assert len(found) == len(set(found) & set(ranked)) == k, due
    assert [d[i] for i in found] == sorted(d)[:k], due


def expect_right_neighbours(knn, name, problem, **options):
    """Judge any of the four functions on a small problem."""
    X, y, k, x = problem
    far = options.get("distance", farness)
    if name == "nearest":
        expect_the_nearest(knn.nearest(X, x, k, **options), X, x, k, far)
    else:
        answer = getattr(knn, name)(X, y, k, **options)(x)
        expect_a_right_answer(name, answer, y, fair_picks(X, x, k, far))


@about("nearest")
@thoroughly
@given(problems())
def test_no_nearer_row_is_passed_over(knn, problem):
    """The answer is the indices of k different rows, nearest first, and no other row is nearer."""
    expect_right_neighbours(knn, "nearest", problem)


@about("fit")
@thoroughly
@given(problems())
def test_the_prediction_is_the_neighbours_mean(knn, problem):
    """The prediction is the mean y of the k nearest rows."""
    expect_right_neighbours(knn, "fit", problem)


@about("fit_probabilities")
@thoroughly
@given(problems(labels))
def test_each_neighbour_has_one_vote(knn, problem):
    """A label's share is the fraction of the k nearest rows that carry it."""
    expect_right_neighbours(knn, "fit_probabilities", problem)


@about("fit_classifier")
@thoroughly
@given(problems(labels))
def test_the_most_votes_win(knn, problem):
    """No label has more votes among the k nearest rows than the one predicted."""
    expect_right_neighbours(knn, "fit_classifier", problem)


@about("nearest")
def test_a_big_table_is_ranked(knn):
    """Rows placed 1, 2, 3, ... away from x come back in that order, whatever their directions."""
    X, x, ranks = spiral(n=40, p=6)
    for k in (1, 12, 40):
        expect(knn.nearest(X, x, k), [ranks.index(rank) for rank in range(k)])


@about("nearest")
def test_gaps_may_be_of_any_size(knn):
    """The ranking is the same whether the distances are tiny or huge."""
    for unit in (1e-4, 1e10):
        expect(knn.nearest([[4 * unit], [unit], [3 * unit], [2 * unit]], [0], 4), [1, 3, 2, 0])


@about_the_models
def test_only_the_neighbours_have_a_say(knn, name):
    """Of rows placed 1, 2, 3, ... away from x, the first k decide, each with an equal say."""
    # As k grows, the lead passes from label to label, and a label of 0 is a label like any other.
    by_rank = [2, 0, 0, 1, 1, 1, 3, 2, 2, 2, 0, 0, 0, 3, 3, 3, 3, 3] + [10] * 22
    for n, p in [(3, 1), (10, 1), (40, 6)]:
        X, x, ranks = spiral(n, p)
        y = [by_rank[rank] for rank in ranks]
        for k in range(1, n + 1):
            pick = [i for i, rank in enumerate(ranks) if rank < k]
            expect_a_right_answer(name, getattr(knn, name)(X, y, k)(x), y, [pick])


@about_all
def test_near_means_in_a_straight_line(knn, name):
    """Unless the caller says otherwise, the neighbours are those nearest in a straight line."""
    for unit in (1, 0.001, 10**6):
        # The largest gap would pick the first row, and the sum of the gaps the second.
        X, y = [[6 * unit, 6 * unit], [0, 9 * unit], [4 * unit, 7 * unit]], [1, 2, 3]
        expect_right_neighbours(knn, name, (X, y, 1, [0, 0]))


@about_all
def test_a_tie_still_leaves_k_neighbours(knn, name):
    """Equally near rows, and even identical ones, each count, but only up to k in all."""
    for problem in crossroads():
        expect_right_neighbours(knn, name, problem)


@about_the_models
def test_a_model_can_be_asked_again(knn, name):
    """A model answers any number of queries, and fitting another does not disturb it."""
    X, y = [[0], [10], [30]], [1, 2, 3]
    f_hat = getattr(knn, name)(X, y, 1)
    expect_a_right_answer(name, f_hat([1]), y, [[0]])
    other = getattr(knn, name)([[29], [2], [9]], [4, 5, 5], 2)
    expect_a_right_answer(name, other([1]), [4, 5, 5], [[1, 2]])
    expect_a_right_answer(name, f_hat([29]), y, [[2]])
    expect_a_right_answer(name, f_hat([1]), y, [[0]])


@about_all
def test_the_caller_may_say_what_near_means(knn, name):
    """With `distance=`, the neighbours are the rows that are nearest by that function."""
    X, y = [[0, 4], [9, 2], [1, -3], [8, 1]], [1, 2, 1, 2]
    for k in (1, 2, 3):
        expect_right_neighbours(knn, name, (X, y, k, [0, 0]), distance=toys.last_gap)


@about("fit")
def test_choosing_k_makes_a_learner(knn):
    """k can be given by name, so that partial(fit, k=2) is a learner."""
    expect(knn.fit([[1], [2], [9]], [10, 20, 90], k=2)([3]), 15)


@about("fit")
@given(problems())
def test_k_equal_to_n_predicts_the_mean(knn, problem):
    """With every row a neighbour, where we stand no longer matters."""
    X, y, _, x = problem
    expect(knn.fit(X, y, len(X))(x), fmean(y))


@about("fit")
@given(problems())
def test_k_equal_to_one_remembers(knn, problem):
    """With k = 1, the prediction at a training row that has no twin is that row's own y."""
    X, y, _, _ = problem
    f_hat = knn.fit(X, y, 1)
    for x_i, y_i in zip(X, y, strict=True):
        if X.count(x_i) == 1:
            expect(f_hat(x_i), y_i)


@about("fit")
@given(problems(), values)
def test_predictions_stay_within_the_range_of_y(knn, problem, stride):
    """However far out x lies, the prediction is between the least y and the greatest."""
    X, y, k, x = problem
    y_hat = number(knn.fit(X, y, k)([x_j + 100 * stride for x_j in x]))
    assert min(y) - 1e-9 <= y_hat <= max(y) + 1e-9, f"a number from {min(y)} to {max(y)}"


@about("fit")
@given(untied_problems(), st.data())
def test_row_and_column_order_do_not_matter(knn, problem, data):
    """Shuffling the rows and the columns changes nothing, unless the k-th place is tied."""
    X, y, k, x = problem
    down, across = (data.draw(st.permutations(range(len(side)))) for side in (X, x))
    before = number(knn.fit(X, y, k)(x))
    f_hat = knn.fit([[X[i][j] for j in across] for i in down], [y[i] for i in down], k)
    expect(f_hat([x[j] for j in across]), before)


@about("fit")
@given(untied_problems(), values, values)
def test_the_units_of_y_carry_through(knn, problem, a, b):
    """Training on a·y + b predicts a·ŷ + b."""
    X, y, k, x = problem
    y_hat = number(knn.fit(X, y, k)(x))
    expect(knn.fit(X, [a * y_i + b for y_i in y], k)(x), a * y_hat + b)


@about("fit_probabilities")
@given(problems(labels))
def test_shares_sum_to_one(knn, problem):
    """The vote shares add up to 1."""
    X, y, k, x = problem
    shares = shares_of(knn.fit_probabilities(X, y, k)(x), y)
    assert same(sum(map(number, shares.values())), 1), "shares that add up to 1"


@about("fit_probabilities", using=["knn.fit"])
@given(untied_problems(st.integers(0, 1)))
def test_shares_are_regression_on_zeros_and_ones(knn, problem):
    """With labels 0 and 1, the share of 1 is what regression predicts."""
    X, y, k, x = problem
    p = number(knn.fit(X, y, k)(x))
    expect(shares_of(knn.fit_probabilities(X, y, k)(x), [0, 1]), {0: 1 - p, 1: p})


@about_all
def test_inputs_are_left_unchanged(knn, name):
    """The caller's lists are left as they were."""

    def predict(X, y, x):
        return knn.nearest(X, x, 2) if name == "nearest" else getattr(knn, name)(X, y, 2)(x)

    expect_unchanged(predict, [[9, 2], [1, 7], [4, 3]], [30, 10, 20], [2, 1])


# Our own conventions


@stretch
@about("nearest")
@given(problems() | tied_problems)
def test_equally_near_rows_stay_in_row_order(knn, problem):
    """Of two rows that are equally near, the earlier is listed first."""
    X, _, _, x = problem
    found = indices(knn.nearest(X, x, len(X)))
    places = [(farness(X[i], x), i) for i in found]
    expect(found, [i for _, i in sorted(places)])


@stretch
@about("fit")
@thoroughly
@given(problems() | tied_problems)
def test_ties_share(knn, problem):
    """Rows tied at the k-th place share it: the answer is the mean over all ways to break a tie."""
    X, y, k, x = problem
    expect(knn.fit(X, y, k)(x), right_means(y, fair_picks(X, x, k))[-1])


@stretch
@about("fit_probabilities")
@thoroughly
@given(problems(labels) | tied_problems)
def test_tied_rows_share_their_votes_exactly(knn, problem):
    """Rows tied at the k-th place share the votes that are left, and the shares are Fractions."""
    X, y, k, x = problem
    picks = fair_picks(X, x, k)
    ballots = [y[i] for pick in picks for i in pick]
    due = {label: Fraction(ballots.count(label), len(ballots)) for label in ballots}
    shares = shares_of(knn.fit_probabilities(X, y, k)(x), y)
    expect_exactly({label: share for label, share in shares.items() if share}, due)


@stretch
@about("fit_classifier")
@thoroughly
@given(problems(labels) | tied_problems)
def test_a_tied_vote_goes_to_the_label_that_sorts_first(knn, problem):
    """After tied rows have shared their votes, the first in order of the leading labels wins."""
    X, y, k, x = problem
    shares = right_shares(y, fair_picks(X, x, k))[-1]
    expect(knn.fit_classifier(X, y, k)(x), min(winners(shares)))


@stretch
@about("fit")
def test_rounding_does_not_break_a_tie(knn):
    """Floats within a relative 1e-9 are tied, so 0.1 and 0.3 are equally far from 0.2."""
    expect(knn.fit([[0.1], [0.3]], [0, 10], 1)([0.2]), 5)
    expect(knn.fit([[0.1], [0.3], [0.1]], [0, 9, 0], 2)([0.2]), 3)
    expect(knn.fit([[1.0], [-1 - 5e-10]], [0, 10], 1)([0]), 5)
    expect(knn.fit([[1.0], [-1 - 3e-9]], [0, 10], 1)([0]), 0)
    expect(knn.fit([[1e-20], [3e-20]], [0, 10], 1)([0]), 0)


@stretch
@about("nearest")
def test_rounding_does_not_reorder_a_tie(knn):
    """0.1 and 0.3 are equally far from 0.2, so they stay in row order."""
    expect(knn.nearest([[0.1], [0.3]], [0.2], 2), [0, 1])
    expect(knn.nearest([[0.3], [0.1]], [0.2], 2), [0, 1])


@stretch
@about("fit")
@given(problems(grids=FAR_GRIDS[:2]))
def test_a_far_origin_costs_no_digits(knn, problem):
    """Values of a billion, a few units apart, still find their neighbours."""
    X, y, k, x = problem
    expect_one_of(knn.fit(X, y, k)(x), right_means(y, fair_picks(X, x, k)))


@stretch
@about("fit")
@given(problems(), st.data())
def test_row_order_changes_no_digit(knn, problem, data):
    """Reversing the rows does not change even the last digit, ties or no ties."""
    X, _, k, x = problem
    y = data.draw(one_each(X, st.sampled_from([0.1, 0.2, 0.7, 1e16, -1e16])))
    forwards = knn.fit(X, y, k)(x)
    expect_exactly(knn.fit(X[::-1], y[::-1], k)(x), forwards)


@stretch
@about("fit")
def test_fractions_in_fractions_out(knn):
    """Fractions give an exact Fraction and are compared exactly, and ints give a float."""
    X, y = [[Fraction(1)], [1 + Fraction(1, 10**12)]], [Fraction(1, 3), Fraction(1, 7)]
    expect_exactly(knn.fit(X, y, 2)([Fraction(0)]), Fraction(5, 21))
    expect_exactly(knn.fit(X, y, 1, distance=toys.last_gap)([Fraction(0)]), Fraction(1, 3))
    expect_exactly(knn.fit([[1], [2]], [3, 5], 2)([0]), 4.0)


@stretch
@about_the_models
def test_a_model_keeps_its_own_copy(knn, name):
    """Changing X and y after fitting does not change the model."""
    X, y = [[0], [10]], [1, 2]
    f_hat = getattr(knn, name)(X, y, 1)
    X[0][0], y[0] = 99, 7
    expect_a_right_answer(name, f_hat([1]), [1, 2], [[0]])


@stretch
@about_the_models
def test_arrays_become_lists(knn, name):
    """An array is turned into Python numbers by its `tolist`, before any arithmetic."""
    f_hat = getattr(knn, name)(toys.Array([[0], [10]]), toys.Array([1, 2]), 1)
    expect_a_right_answer(name, f_hat(toys.Array([9])), [1, 2], [[1]])


@stretch
@about_all
def test_bad_input_is_refused(knn, name):
    """k is a whole number from 1 to n; rows are finite, of one length, and paired with y."""

    def predict(X=([0], [1]), y=(1, 2), k=1, x=(0,)):
        X, y, x = list(X), list(y), list(x)
        return knn.nearest(X, x, k=k) if name == "nearest" else getattr(knn, name)(X, y, k=k)(x)

    for k in (0, -1, 3, 1.5):
        expect_refusal(predict, k=k)
    for X in ([], [[0], [1, 2]], [[0], [NAN]], [[0], [INFINITY]]):
        expect_refusal(predict, X=X)
    for x in ([], [0, 0], [NAN]):
        expect_refusal(predict, x=x)
    if name != "nearest":
        for y in ([1], [1, 2, 3], [1, NAN]):
            expect_refusal(predict, y=y)
