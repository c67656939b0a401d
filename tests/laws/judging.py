"""How a law says what it is about, and what was due. A failed assertion's message is the latter."""

from collections.abc import Mapping
from copy import deepcopy
from decimal import Decimal
from numbers import Integral, Real

import pytest
from hypothesis import settings

# @about("fit") names the function on trial. A law that also calls other functions lists them, as
# in using=["knn.fit"], and is put to a student only once those are right.
about = pytest.mark.about
stretch = pytest.mark.stretch
thoroughly = settings(max_examples=4 * settings().max_examples)

NAN, INFINITY = float("nan"), float("inf")


def about_each(*names):
    """Try a law on several functions of its chapter, passing each one's `name`."""
    return pytest.mark.parametrize("name", [pytest.param(n, marks=about(n)) for n in names])


def is_list(value):
    """Lists and tuples are equally right, and so are ranges and arrays."""
    return isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) > 0


def same(got, due, within=1e-9):
    """Whether two answers agree but for rounding."""
    if isinstance(due, Mapping):
        has_the_keys = isinstance(got, Mapping) and set(got) == set(due)
        return has_the_keys and all(same(got[key], due[key], within) for key in due)
    if is_list(due):
        has_the_length = is_list(got) and len(got) == len(due)
        return has_the_length and all(same(g, d, within) for g, d in zip(got, due, strict=True))
    if isinstance(due, Real | Decimal):
        is_number = isinstance(got, Real | Decimal)
        return is_number and abs(float(got) - float(due)) <= within * max(1, abs(float(due)))
    return isinstance(got, type(due)) and got == due


def expect(got, due, within=1e-9):
    assert same(got, due, within), repr(due)


def expect_one_of(got, right_answers):
    """Where a tie may be broken in any way, there is a set of right answers."""
    if not any(same(got, due) for due in right_answers):
        shown = list(dict.fromkeys(map(repr, right_answers)))
        raise AssertionError(" or ".join(shown[:6]) + (" or ..." if shown[6:] else ""))


def expect_exactly(got, due):
    """The very same values, of the very same types."""
    assert _typed(got) == _typed(due), f"exactly {due!r}"


def expect_refusal(function, *arguments, naming="", **options):
    try:
        function(*arguments, **options)
    except ValueError as refusal:
        assert str(refusal), "a ValueError that says what is wrong"
        assert naming in str(refusal), f"a ValueError whose message mentions {naming}"
    except Exception as crash:
        raise AssertionError("a ValueError") from crash
    else:
        raise AssertionError("a ValueError")


def expect_unchanged(function, *arguments, **options):
    """Call the function, and return its answer if it has left its arguments as they were."""
    before = deepcopy(arguments)
    answer = function(*arguments, **options)
    assert repr(arguments) == repr(before), f"the arguments still {before!r}"
    return answer


def number(answer):
    assert isinstance(answer, Real | Decimal) and abs(float(answer)) < INFINITY, "a finite number"
    return float(answer)


def numbers(answer, length):
    assert is_list(answer) and len(answer) == length, f"a list of length {length}"
    return [number(value) for value in answer]


def indices(answer):
    assert is_list(answer) and all(isinstance(i, Integral) for i in answer), "row indices, in lists"
    return list(answer)


def _typed(value):
    if isinstance(value, Mapping):
        return {key: _typed(item) for key, item in value.items()}
    return [_typed(item) for item in value] if is_list(value) else (type(value), value)
