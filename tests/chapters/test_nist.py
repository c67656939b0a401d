"""OLS against NIST's certified coefficients. `pytest -s` prints the digits that agree.

The reference sets are not ours to ship. NIST_LINEAR names a JSON file of them, as
{name: {"x": rows, "y": values, "degree": d, "certified": coefficients}}, with numbers as strings.
"""

import json
import math
import os
from fractions import Fraction
from pathlib import Path

import pytest

from knn_from_scratch import fast, ols

BESIDE_THE_CLONE = Path(__file__).parents[3] / "shared" / "nist" / "linear.json"
SOURCE = Path(os.environ.get("NIST_LINEAR", BESIDE_THE_CLONE))
NAMES = ["filip", "longley", "wampler1", "wampler2", "wampler3", "wampler4", "wampler5"]
CERTIFIED_DIGITS = 15

pytestmark = pytest.mark.skipif(not SOURCE.exists(), reason="set NIST_LINEAR to NIST's data sets")


def fast_coefficients(X, y):
    return fast.fit_ols(X, y).coefficients


def digits_in_agreement(ours, certified):
    worst = max(abs(Fraction(b) / Fraction(c) - 1) for b, c in zip(ours, certified, strict=True))
    return min(CERTIFIED_DIGITS, -math.log10(worst)) if worst else CERTIFIED_DIGITS


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(("number", "least_digits"), [(Fraction, 14), (float, 7)])
@pytest.mark.parametrize("coefficients", [ols.coefficients, fast_coefficients])
def test_coefficients_have_the_certified_digits(coefficients, number, least_digits, name):
    problem = json.loads(SOURCE.read_text(encoding="utf-8"))[name]
    powers = range(1, problem["degree"] + 1)
    X = [[number(x) ** power for x in row for power in powers] for row in problem["x"]]
    ours = coefficients(X, [number(y) for y in problem["y"]])
    digits = digits_in_agreement(ours, problem["certified"])
    print(f"\n{coefficients.__name__:18}{number.__name__:9}{name:9}{digits:5.1f}", end=" ")
    assert digits >= least_digits
