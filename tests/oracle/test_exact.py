"""The sets of right answers, against hand calculation and against trying every choice."""

import math
from collections import Counter
from itertools import combinations
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_from_scratch import oracle
from knn_from_scratch.oracle.accepted import Undecidable
from knn_from_scratch.oracle.exact import expect

TIE = {"op": "knn", "X": [[4], [2], [6], [9]], "y": [0, 12, 36, 50], "k": 2, "queries": [[4]]}
NEAREST = {**TIE, "op": "nearest"}
NEAR_TIE = {**TIE, "X": [[0.1], [0.3], [0.3]], "y": [0, 30, 60], "k": 1, "queries": [[0.2]]}
SD = {"op": "standardize", "X": [[0, 7], [2, 7], [4, 7]], "queries": [[4, 9], [0, 7]]}
FOLDS = {"op": "k_fold", "n": 5, "n_folds": 2, "seed": 0}
# Rows 0 and 2 miss by 2 and 4. Row 1 is tied between them: it misses by 2, 4 or, shared, by 1.
CV = {"op": "cv_rmse", "X": [[0], [1], [2]], "y": [0, 2, 6], "k": 1, "folds": [[0], [1], [2]]}
CV["scale"] = "none"
Z = math.sqrt(1.5)


def outcome(request, result):
    port = oracle.Functions({request["op"]: lambda *_: result})
    [(_, verdict)] = oracle.check(port, [oracle.Case.of(request)], seed=None).trials
    return verdict.outcome


@pytest.mark.parametrize(
    ("request_", "right", "wrong"),
    [
        (TIE, [[6], [12.0], [18 + 1e-12]], [[9], [16], [18.0001], [math.nan], ["6"], 6, [6, 6]]),
        (NEAREST, [[[0, 1]], [[0.0, 2.0]]], [[[1, 0]], [[0, 3]], [[0]], [[False, True]]]),
        ({**NEAREST, "k": 3}, [[[0, 2, 1]]], [[[0, 1, 1]]]),
        # Rounding may part 0.1 from 0.3, but not one 0.3 from the other.
        (NEAR_TIE, [[0], [30], [60], [45]], [[15]]),
        # With whole numbers there is no rounding to part them.
        ({**NEAR_TIE, "X": [[1], [3], [3]], "queries": [[2]]}, [[0], [30], [60]], [[45], [15]]),
        (SD, [[[1, 0], [-1, 0]], [[Z, 2], [-Z, 1e99]]], [[[1, 0], [-Z, 0]], [[1, None], [-1, 0]]]),
        (FOLDS, [[[4, 0], [1, 2, 3]]], [[[0], [1, 2, 3, 4]], [[0, 1], [1, 2, 3]], [[0, 1], "2"]]),
        (CV, [math.sqrt(s / 3) for s in (24, 36, 21)], [math.sqrt(30 / 3), 8 / 3]),
    ],
)
def test_right_answers_are_accepted_and_no_others(request_, right, wrong):
    assert [outcome(request_, result) for result in right] == ["right"] * len(right)
    assert [outcome(request_, result) for result in wrong] == ["wrong"] * len(wrong)


@given(
    st.lists(st.tuples(st.integers(-2, 2), st.integers(0, 3)), min_size=1, max_size=8), st.data()
)
def test_the_answers_are_those_of_every_choice_and_of_sharing(rows, data):
    k = data.draw(st.integers(1, len(rows)))
    d, y = [abs(x) for x, _ in rows], [y_i for _, y_i in rows]
    choices = [
        c for c in combinations(range(len(d)), k) if sum(d[i] for i in c) == sum(sorted(d)[:k])
    ]
    # Sharing is the mean over all choices, so its tally is their sum.
    tallies = [Counter(y[i] for i in choice) for choice in choices]
    tallies.append(sum(tallies, Counter()))
    means = {round(fmean(tally.elements()), 9) for tally in tallies}
    winners = {str(v) for tally in tallies for v in tally if tally[v] == max(tally.values())}

    request = {"X": [[x] for x, _ in rows], "k": k, "queries": [[0]]}
    [numbers] = expect({**request, "op": "knn", "y": y}).accepted
    [labels] = expect({**request, "op": "knn_classify", "y": list(map(str, y))}).accepted
    assert {round(number, 9) for number in numbers.any_of} == means
    assert set(labels.any_of) == winners


@pytest.mark.parametrize(
    ("op", "X", "kind"),
    [
        ("standardize", [[1000], [1001], [1002]], "ordinary"),
        ("standardize", [[100_000], [100_001], [100_002]], "hard"),
        ("standardize", [[0.1], [0.1], [0.1]], "hard"),
        ("ols", [[0, 0], [1, 0], [0, 100]], "ordinary"),
        ("ols", [[0, 0], [1, 0], [0, 1e6]], "hard"),
        ("ols", [[0, 0], [1, 1.000001], [2, 2]], "hard"),
        ("ols", [[0.1, 0.3], [0.2, 0.6], [0.7, 2.1]], "invalid"),
    ],
)
def test_conditioning_decides_what_is_hard(op, X, kind):
    assert expect({"op": op, "X": X, "y": [1, 2, 4], "queries": X}).kind == kind


def test_too_many_answers_are_refused_rather_than_guessed():
    with pytest.raises(Undecidable, match="too many"):
        expect({**TIE, "X": [[0]] * 40, "y": [2**i for i in range(40)], "k": 20})
