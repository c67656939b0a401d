"""Each rule can fail, and a wrong result turns its claim to "differs"."""

import pytest

from knn_from_scratch.lecture.sections import sections
from knn_from_scratch.lecture.verdicts import figure


@pytest.mark.parametrize(
    ("slide", "ours", "evidence", "verdict"),
    [
        (".84", 0.8351, {}, "matches"),
        (".84", 0.8349, {}, "differs"),
        (".840", 0.8393, {}, "differs"),
        ("about 8", 8, {}, "matches"),
        ("about 8", 9, {}, "differs"),
        ("35", 34, {"splits": [35, 20]}, "within spread"),
        ("35", 34, {"splits": [34, 20]}, "differs"),
        ("35", 34, {"splits": [36, 50]}, "differs"),
        (".25", 0.21, {"tie_breaks": [0.2, 0.246]}, "within tie-breaks"),
        (".25", 0.21, {"tie_breaks": [0.2, 0.244]}, "differs"),
    ],
)
def test_the_rules(slide, ours, evidence, verdict):
    assert figure("x", slide, ours, **evidence).verdict == verdict


def test_a_reason_is_given_only_if_it_reproduces_the_slide():
    assert figure("x", ".93", 0.5, reason=("k = 8", 0.931))[3:] == ("differs", "k = 8 gives 0.9310")
    assert figure("x", ".93", 0.5, reason=("k = 8", 0.94))[3:] == ("differs", "no known reason")


def spoilt(run):
    """The replay as a faulty kNN might have left it: every part of it wrong."""

    def rising(curve, by=1):
        return {k: by * (10 + k) for k in curve}

    def falling(curve, by=1):
        return {k: by * (10 + 1 / k) for k in curve}

    def reverse(fitted):
        knn = {k: y_hat[::-1] for k, y_hat in fitted.knn.items()}
        return fitted._replace(knn=knn, line=sorted(fitted.line))

    def shift(test, by):
        rows = [*range(by, len(test.y)), *range(by)]
        y_hat, tie_breaks = ([each[i] for i in rows] for each in (test.y_hat, test.tie_breaks))
        return test._replace(y_hat=y_hat, tie_breaks=tie_breaks)

    split, tests = run.small_sets.split, run.california_test
    return run._replace(
        in_sample=run.in_sample._replace(knn=falling(run.in_sample.knn)),
        test_errors=run.test_errors._replace(knn=rising(run.test_errors.knn)),
        random_hold_outs=[rising(curve) for curve in run.random_hold_outs],
        small_sets=run.small_sets._replace(split={2: split[20], 20: split[2]}),
        fitted={xs: reverse(fitted) for xs, fitted in run.fitted.items()},
        repeated_cv={xs: [rising(c) for c in runs] for xs, runs in run.repeated_cv.items()},
        california_cv={xs: falling(c, by=len(xs)) for xs, c in run.california_cv.items()},
        california_test={xs: shift(test, 1000 * len(xs)) for xs, test in tests.items()},
    )


def test_every_claim_can_fail(run, claims):
    judged = [claim for section in sections(spoilt(run)) for claim in section.claims]
    assert {claim.name: claim.verdict for claim in judged} == dict.fromkeys(claims, "differs")
    assert not any("mislabelled" in claim.note or "R package" in claim.note for claim in judged)
